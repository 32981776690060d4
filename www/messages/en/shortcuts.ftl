shortcuts = Keyboard shortcuts
    .close = Close the list
    .mac = On a Mac, use Command for Ctrl and Option for Alt.
    .anywhere = Anywhere
    .layout = Arranging the panes
    .editor = In the editor

shortcut-run = Run the program
    .keys = `Ctrl` `Enter`
shortcut-next-pane = Go to the next or previous pane
    .keys = `F6` or `Shift` `F6`
shortcut-maximise = Maximise the pane, or put it back
    .keys = `Alt` `Enter`
shortcut-list = Show this list
    .keys = `F1`

shortcut-move = On a pane's title: move it
    .keys = `←` `→` `↑` `↓`
shortcut-resize = On the gap between panes: resize
    .keys = `←` `→` `↑` `↓`
shortcut-tabs = On a tab: go to its neighbour
    .keys = `←` `→`

shortcut-comment = Comment lines out, or back in
    .keys = `Ctrl` `/`
shortcut-search = Find and replace
    .keys = `Ctrl` `F`
shortcut-undo = Undo
    .keys = `Ctrl` `Z`
shortcut-leave-editor = Leave the editor
    .keys = `Esc` then `Tab`
