//! What the machine does for a program: built-in functions, system calls and control registers.
//!
//! Each of these gives the address at which to continue, or changes nothing.

use strata_base::arithmetic::{Scalar, Type};
use strata_runtime::{Builtin, Contents, Effect, Interrupt, Trap};

use super::Machine;
use super::float::boxed;
use super::step::{Step, index_of};
use crate::Register;
use crate::isa::control::{CYCLE, FCSR, FFLAGS, FRM, INSTRET};
use crate::isa::{Instruction, Mnemonic, Operand, decode};
use crate::program::{EXIT_ADDRESS, Entry, builtin_at};

const MAX_PARAMETERS: usize = 8;

// Linux's numbers for system calls, and for their errors.
const READ: u64 = 63;
const WRITE: u64 = 64;
const EXIT: u64 = 93;
const EXIT_GROUP: u64 = 94;
const BAD_DESCRIPTOR: i64 = -9;

impl Machine {
    /// Carries out `jump`, whose `target` is not in the code.
    pub(super) fn leave_code(&mut self, jump: Step, target: u64) -> Result<u64, Interrupt> {
        let link = self.pc + 4;
        let mut next = target;

        if let Some(builtin) = builtin_at(target) {
            let is_call = jump.rd == Register::RA.index();
            next = if is_call { link } else { self.register(Register::RA) };

            if builtin.effect() != Effect::Traps {
                self.check_destination(next)?;
            }

            self.call_builtin(builtin)?;
        } else {
            self.check_destination(next)?;
        }

        self.registers[usize::from(jump.rd)] = link;

        if next == EXIT_ADDRESS {
            let result = self.register(Register::A0) as u8;
            self.exit_status = Some(if self.entry == Entry::Main { result } else { 0 });
        }

        Ok(next)
    }

    /// Carries out or refuses a word that the interpreter does not run.
    pub(super) fn system_instruction(&mut self, word: u32) -> Result<u64, Interrupt> {
        let illegal = Trap::IllegalInstruction { word };
        let instruction = decode(word).ok_or(illegal)?;

        match (instruction.mnemonic, instruction.mnemonic.operands()) {
            (Mnemonic::Ecall, _) => self.system_call()?,
            (Mnemonic::Ebreak, _) => return Err(Trap::Breakpoint.into()),
            (_, [_, Operand::ControlRegister, _]) => self.control_register(instruction, illegal)?,
            (_, [.., Operand::Rounding(_)]) => return Err(Trap::FloatEnvironment.into()),
            _ => return Err(illegal.into()),
        }

        Ok(self.pc + 4)
    }

    fn check_destination(&self, address: u64) -> Result<(), Trap> {
        if index_of(address, &self.steps).is_some() || address == EXIT_ADDRESS {
            Ok(())
        } else {
            Err(Trap::BadJump { address })
        }
    }

    fn call_builtin(&mut self, builtin: Builtin) -> Result<(), Interrupt> {
        // Allocation is by far the most frequent, so it skips the general way of passing values.
        if let Builtin::Malloc | Builtin::MallocData = builtin {
            let bytes = self.register(Register::A0) as u32;
            let contents =
                if builtin == Builtin::Malloc { Contents::Pointers } else { Contents::Data };

            let object = self.runtime.allocate(bytes.into(), contents)?;
            self.set_register(Register::A0, object);

            return Ok(());
        }

        let arguments = self.arguments(builtin.parameters());

        match self.runtime.call(builtin, &arguments[..builtin.parameters().len()])? {
            Some(result) if result.ty() == Type::F32 => {
                self.set_register(Register::FA0, boxed(result.unsigned() as u32));
            }
            Some(result) if result.ty() == Type::F64 => {
                self.set_register(Register::FA0, result.unsigned());
            }
            Some(result) => self.set_register(Register::A0, result.signed() as u64),
            None => {}
        }

        Ok(())
    }

    /// Integers are passed from `a0` on and floats from `fa0` on, each kind counted by itself.
    fn arguments(&self, parameters: &[Type]) -> [Scalar; MAX_PARAMETERS] {
        let mut arguments = [Scalar::from(false); MAX_PARAMETERS];
        let mut next = [Register::A0.index(), Register::FA0.index()].map(usize::from);

        for (argument, &ty) in arguments.iter_mut().zip(parameters) {
            let register = &mut next[usize::from(ty.is_float())];

            *argument = Scalar::new(ty, self.registers[*register] as i64);
            *register += 1;
        }

        arguments
    }

    fn system_call(&mut self) -> Result<(), Interrupt> {
        let [number, first, address, length] =
            [Register::A7, Register::A0, Register::A1, Register::A2].map(|it| self.register(it));
        let (memory, console) = (&mut self.runtime.memory, &mut self.runtime.console);

        let result = match (number, first) {
            (READ, 0) => console.read_line(memory.slice_mut(address, length)?)? as u64,
            // There is one console, so standard error goes there too.
            (WRITE, 1 | 2) => {
                console.write(memory.slice(address, length)?);
                length
            }
            (READ | WRITE, _) => BAD_DESCRIPTOR as u64,
            (EXIT | EXIT_GROUP, status) => {
                self.exit_status = Some(status as u8);
                status
            }
            _ => return Err(Trap::UnknownSystemCall { number }.into()),
        };

        self.set_register(Register::A0, result);
        Ok(())
    }

    /// The counters all count instructions, and the rounding mode is fixed at zero, to nearest.
    fn control_register(&mut self, instruction: Instruction, illegal: Trap) -> Result<(), Trap> {
        use Mnemonic::{Csrrc, Csrrci, Csrrs, Csrrw, Csrrwi};

        let Instruction { mnemonic, rd, rs1, immediate, .. } = instruction;

        let writes = matches!(mnemonic, Csrrw | Csrrwi) || rs1 != Register::ZERO;
        let bits_set = match mnemonic {
            Csrrc | Csrrci => 0,
            Csrrw | Csrrs => self.register(rs1),
            _ => rs1.number().into(),
        };

        let value = match immediate {
            CYCLE..=INSTRET if !writes => self.instructions,
            FRM if bits_set == 0 => 0,
            FFLAGS | FRM | FCSR => return Err(Trap::FloatEnvironment),
            _ => return Err(illegal),
        };

        self.set_register(rd, value);
        Ok(())
    }
}
