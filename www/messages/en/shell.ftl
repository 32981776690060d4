app-name = Strata
app-tagline = A compiler you can see through

toolbar-run = Run
    .hint = Run the program (Ctrl+Enter)
toolbar-stop = Stop
toolbar-function = Function
toolbar-follow-caret = Follow the caret
toolbar-level = Optimisation level
toolbar-theme = Switch between light and dark

pipeline = Pipeline
pipeline-hint = Edit the program and watch every layer follow.

fault = Strata itself went wrong, which is not your program's fault. Edit the program to try again.
