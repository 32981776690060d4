//! Checks that blocks, edges and operands fit together, and that every node has an origin.

use cranelift_entity::EntitySet;
use strata_base::{Frame, message};

use super::Report;
use crate::{Block, Op, Value};

pub(super) fn check(report: &mut Report) {
    let function = report.function;
    let mut blocks = EntitySet::new();
    let mut defined = EntitySet::new();

    for &block in function.blocks() {
        if !blocks.insert(block) {
            report.fail_at(function.origin, &block.to_string(), message!("tir-listed-twice"));
        }

        for value in function.nodes_in(block) {
            if !defined.insert(value) || function[value].block != Some(block) {
                report.fail(value, message!("tir-listed-twice"));
            }
        }
    }

    for &block in function.blocks() {
        for value in function.nodes_in(block) {
            check_origin(report, value);

            for operand in function.operands(value) {
                if !function[operand].op.is_constant()
                    && (!defined.contains(operand) || function[operand].ty.is_none())
                {
                    report.fail(value, message!("tir-undefined-operand", value = operand));
                }
            }
        }

        check_ending(report, block, &blocks);
    }
}

fn check_origin(report: &mut Report, value: Value) {
    let origin = report.function[value].origin;
    let has_frame = origin.frame == Frame::OWN
        || report.function.provenance.inlined_call(origin.frame).is_some();

    if !origin.is_explained() || !has_frame {
        report.fail(value, message!("tir-no-origin"));
    }
}

fn check_ending(report: &mut Report, block: Block, blocks: &EntitySet<Block>) {
    let function = report.function;
    let last = function.blocks[block].last;

    for value in function.instructions(block) {
        if function[value].op.is_terminator() && Some(value) != last {
            report.fail(value, message!("tir-early-terminator"));
        }
    }

    let Some(terminator) = last.filter(|&last| function[last].op.is_terminator()) else {
        let origin = last.map_or(function.origin, |last| function[last].origin);

        return report.fail_at(origin, &block.to_string(), message!("tir-no-terminator"));
    };

    let wanted = match function[terminator].op {
        Op::Jump => 1,
        Op::Branch => 2,
        Op::Switch => function[terminator].arguments.len(),
        _ => 0,
    };
    if function.edges(block).len() != wanted {
        let problem = match function[terminator].op {
            Op::Switch => message!("tir-switch-edges"),
            _ => message!("tir-edge-count", wanted: Count = wanted),
        };
        report.fail(terminator, problem);
    }

    for edge in function.edges(block) {
        if !blocks.contains(edge.to) {
            report.fail(terminator, message!("tir-edge-to-nowhere", block = edge.to));
        } else if edge.to == function.entry() {
            report.fail(terminator, message!("tir-edge-to-entry"));
        } else if edge.arguments.len() != function.parameters(edge.to).len() {
            report.fail(terminator, message!("tir-edge-arguments", block = edge.to));
        }
    }
}
