app-name = Strata

toolbar-run = Run
    .hint = Run the program (Ctrl+Enter)
toolbar-stop = Stop
toolbar-function = Function
toolbar-follow-caret = Follow the caret
toolbar-level = Optimisation level
toolbar-theme = Switch between light and dark

pipeline = Pipeline

arrangements = Views
arrangement-layers = Layers
    .hint = Point at an expression to see what it becomes in every layer.

fault = Strata itself went wrong, which is not your program's fault. Edit the program to try again.
