mod inspection;
