//! Writes choices, loops and jumps.

use strata_base::Style;
use strata_hir::Test;

use super::Printer;
use crate::code::{Binding, Block, Case, Operand, Operation};

impl Printer<'_> {
    pub(super) fn control(&mut self, binding: &Binding) {
        match &binding.operation {
            Operation::If { branches, otherwise } => {
                for (index, branch) in branches.iter().enumerate() {
                    self.out.plain(if index == 0 { "" } else { " " });
                    self.keyword(if index == 0 { "if" } else { "else if" });
                    self.short_block(&branch.condition);
                    self.clause("then", Some(&branch.body));
                }
                self.clause("else", otherwise.as_ref());
            }
            Operation::Switch { cases, default } => {
                self.switch(&binding.operands[0], cases, default.as_ref());
            }
            Operation::Joins { entry, joins } => {
                self.block(entry);

                for join in joins {
                    self.out.plain(" ");
                    self.keyword("join").styled(Style::Label, join.label);
                    self.parameters(&join.parameters);
                    self.out.plain(" ");
                    self.block(&join.body);
                }
            }
            Operation::Jump(label) => {
                self.keyword("jump");
                self.call(Style::Label, label, &binding.operands);
            }
            Operation::Loop { body, step } => {
                self.keyword("loop");
                self.block(body);
                self.clause("step", step.as_ref());
            }
            Operation::Break => _ = self.out.styled(Style::Keyword, "break"),
            Operation::Continue => _ = self.out.styled(Style::Keyword, "continue"),
            Operation::Return => {
                self.keyword("return");
                self.operand(&binding.operands[0]);
            }
            operation => unreachable!("{operation:?} does not transfer control"),
        }
    }

    fn clause(&mut self, keyword: &str, block: Option<&Block>) {
        if let Some(block) = block {
            self.out.plain(" ");
            self.keyword(keyword);
            self.block(block);
        }
    }

    fn switch(&mut self, subject: &Operand, cases: &[Case], default: Option<&Block>) {
        self.keyword("switch");
        self.operand(subject);
        self.out.plain(" {").end_line().indent();

        let cases = cases.iter().map(|case| (Some(case.test), &case.body));

        for (test, body) in cases.chain(default.map(|body| (None, body))) {
            match test {
                Some(Test::Variant(variant)) => self.variant(&subject.ty, variant),
                Some(Test::Scalar(scalar)) => self.scalar(scalar, &subject.ty),
                None => _ = self.out.plain("_"),
            }

            self.out.plain(" => ");
            self.short_block(body);
            self.out.end_line();
        }

        self.out.outdent().plain("}");
    }
}
