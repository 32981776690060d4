use strata_tir::dot;

use crate::valid;

#[test]
fn edges_loops_and_lines_are_named() {
    let module = valid(include_str!("everything.tir"));
    let text = dot(&module.functions[1..]);

    for expected in [
        "g0_b1 [id=g0_b1, class=\"block loop-header\"",
        "g0_b2 [id=g0_b2, class=\"block in-loop\"",
        "g0_b1 -> g0_b2 [id=g0_edge1, class=\"true\", label=< true >]",
        "class=\"false\", label=< false >, style=dashed]",
        "g0_b2 -> g0_b1 [id=g0_edge6, class=\"case back\", label=< else >",
        "id=\"g0_node3\" title=\" \">  v3: bool = lt v2, v1<",
        "id=\"g0_node20_3\" title=\" \">    b2: 4L)<",
    ] {
        assert!(text.contains(expected), "no `{expected}` in:\n{text}");
    }
}

#[test]
fn names_stay_text() {
    let module = valid("fn @\"<b>&\\\\N\"() {\nb0:\n return\n}");

    assert!(dot(&module.functions).contains(r">fn @&quot;&lt;b&gt;&amp;\\\\N&quot;()<"));
}
