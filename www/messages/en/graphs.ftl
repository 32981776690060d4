graph-picture = Control-flow graph of { $function }
graph-as-text = Show as text
graph-fit = Fit the whole graph
graph-zoom-in = Zoom in
graph-zoom-out = Zoom out
graph-keys = Arrows move, Enter chooses, Shift and arrows pan, + and - zoom, 0 fits.
graph-dot = Show the DOT text
    .text = DOT text
    .hint = This is what Graphviz draws the graph from.

graph-slow = Graphviz is laying out this graph…
graph-stop = Stop the layout
graph-retry = Draw it
graph-too-large = This graph is too large to draw (over { $limit } lines of DOT), so here it is as text.
graph-failed = This graph could not be drawn, so here it is as text.
graph-stopped = The layout was stopped, so here is the graph as text.

graph-legend = Legend
graph-legend-true = true
    .hint = Taken when the block's condition holds.
graph-legend-false = false
    .hint = Taken when the block's condition does not hold.
graph-legend-back = back edge
    .hint = Goes back to the start of a loop.
graph-legend-loop-header = loop header
    .hint = Every trip round the loop starts here.
graph-legend-in-loop = in a loop
    .hint = This block can run many times in one call.
