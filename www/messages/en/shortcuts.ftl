shortcuts = Keyboard shortcuts
    .close = Close the list
    .mac = On a Mac, use Command for Ctrl and Option for Alt.
    .anywhere = Anywhere
    .layout = Arranging the panes
    .editor = In the editor
    .code = In a listing or a graph

shortcut-run = Run the program
    .keys = `Ctrl` `Enter`
shortcut-next-pane = Go to the next or previous pane
    .keys = `F6` or `Shift` `F6`
shortcut-maximise = Maximise the pane, or put it back
    .keys = `Ctrl` `Shift` `Enter`
shortcut-list = Show this list
    .keys = `F1`

shortcut-move = On a pane's title: move it
    .keys = `←` `→` `↑` `↓`
shortcut-resize = On the gap between panes: resize
    .keys = `←` `→` `↑` `↓`
shortcut-tabs = On a tab: go to its neighbour
    .keys = `←` `→`

shortcut-point = Point at the next row or word
    .keys = `←` `→` `↑` `↓`
shortcut-pin = Pin it, or let go
    .keys = `Enter` or `Esc`
shortcut-zoom = Zoom a graph in or out, or fit it
    .keys = `+` `-` `0`
shortcut-step = In Passes or Registers: go one change back or on
    .keys = `←` `→`
shortcut-pan = Pan a graph
    .keys = `Shift` and an arrow

shortcut-pin-source = Pin the expression at the caret
    .keys = `Alt` `Enter`
shortcut-comment = Comment lines out, or back in
    .keys = `Ctrl` `/`
shortcut-search = Find and replace
    .keys = `Ctrl` `F`
shortcut-undo = Undo
    .keys = `Ctrl` `Z`
shortcut-leave-editor = Leave the editor
    .keys = `Esc` then `Tab`
