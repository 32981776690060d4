app-name = Strata

toolbar-run = Run
    .hint = Run the program (Ctrl+Enter)
toolbar-stop = Stop
toolbar-function = Function
toolbar-follow-caret = Follow the caret
toolbar-whole-program = Whole program
toolbar-level = Optimisation level
toolbar-theme = Switch between light and dark

pipeline = Pipeline
    .branches = Also made from the TIR
    .or = or
pipeline-stage = { $caption }. For the whole program: { $figures }.
pipeline-time = { $milliseconds } ms
pipeline-size = { $shown } { $lines ->
        [one] line
       *[other] lines
    }

layout-tabs = Panes
layout-add = Add a pane
layout-reset = Reset the layout
layout-empty = Every pane is closed. Choose a stage above to open one.
layout-move = Move { $pane }
    .hint = Drag to move this pane, or use the arrow keys
layout-moved = { $pane } is in column { $column }, row { $row }.
layout-maximise = Maximise { $pane }
layout-restore = Put { $pane } back
layout-close = Close { $pane }
layout-divider =
    .vertical = Width of { $pane }
    .horizontal = Height of { $pane }

hint-stale = The program has errors. Until they are mended, the panes show the last version that compiled.

arrangements = Views
arrangement-layers = Layers
    .hint = Point at an expression to see what it becomes in every layer.

fault = Strata itself went wrong, which is not your program's fault. Edit the program to try again.
