linking-pin = Click any code to keep it lit.
    .hint = In a listing, Enter does the same. In the source it is Alt+Enter.
linking-pinned = Pinned. Escape lets go.
linking-nothing = Nothing here comes from that.
linking-legend = What the lights mean

light-exact = this
    .hint = What you are pointing at, what it came from and what it became.
light-part = its parts
    .hint = What is inside it, and other code made for the same expression.
light-call = inlined at
    .hint = The call that brought this code in from another function.
light-definition = defined
    .hint = Where the value is made, or the variable is assigned.
light-use = used
    .hint = Where the value is read.

listing-listbox = Code
    .keys = Up and down move by row, left and right by word. Enter pins, and Escape lets go.
listing-tree = Syntax tree
    .keys = Up and down move by node. Left collapses and right expands. Enter pins, and Escape lets go.
tree-hidden = +{ $count }

mir-allocated = After register allocation
    .hint = Before it, values are in virtual registers such as %3, and there is no end to those.
