# Every way of writing something, other than an instruction's own form.

    .equ SIZE, 3 * (2 + 1) << 1 | 64
    .set step, 1
    .set step, step + 1
start: nop; mv a0, fp; move x31, gp; NOT a0, tp
    neg a0, a1; negw a0, a1; seqz a0, a1; snez a0, a1; sltz a0, a1; sgtz a0, a1
    sgt a0, a1, a2; sgtu a0, a1, a2
    sext.b a0, a1; sext.h a0, a1; sext.w a0, a1; zext.b a0, a1; zext.h a0, a1; zext.w a0, a1
    add a0, a1, SIZE; addw a0, a1, -step; and a0, a1, ~7; or a0, a1, 0b101; xor a0, a1, 017
    slt a0, a1, 'a'; sltu a0, a1, '\n'; sll a0, a1, 7 % 4; srl a0, a1, 1 + 2 & 2; sra a0, a1, 63
    sllw a0, a1, 1; srlw a0, a1, 6 ^ 3; sraw a0, a1, 64 >> 2 /* a comment
    of two lines */
1:  beqz a0, 1b; bnez a0, 1f; bltz a0, 1b; bgez a0, 1f; bgtz a0, 1b; blez a0, 1f
1:  bgt a0, a1, 1b; ble a0, a1, start; bgtu a0, a1, "map[Int,Bool]"; bleu a0, a1, 面积
"map[Int,Bool]":
面积:
    j start; jal start; ret; jr a0; jr a0, 4; jr 8(a0)
    jalr a0; jalr a0, a1; jalr a0, a1, 4; jalr a0, 4; jalr 4(a0); jalr zero, 0(ra)
    fmv.s f0, f1; fmv.d f0, f1; fneg.s f0, f1; fneg.d f0, f1; fabs.s f0, f1; fabs.d f0, f31
    fgt.s a0, f0, f1; fgt.d a0, f0, f1; fge.s a0, f0, f1; fge.d a0, f0, f1
    fmv.x.s a0, f0; fmv.s.x f0, a0; fadd.d f0, f1, f2; fcvt.w.d a0, f0
    fence; unimp; scall; sbreak
    csrr a0, cycle; csrw frm, a0; csrs fflags, a0; csrc fcsr, a0
    csrwi frm, 1; csrsi frm, 2; csrci frm, 3; rdcycle a0; rdtime a0; rdinstret a0
    frcsr a0; fscsr a0; fscsr a0, a1; frrm a0; fsrm a0; fsrm a0, a1; fsrmi 1; fsrmi a0, 1
    frflags a0; fsflags a0; fsflags a0, a1; fsflagsi 1; fsflagsi a0, 1

    .option norelax
    ld a0, (sp); ld a0, (4 + 4)(sp)
    la a0, data; lla a0, data + 0x900
    lb a0, data; lh a0, data; lw a0, data; ld a0, data; lbu a0, data; lhu a0, data; lwu a0, data
    sb a0, data, t0; sh a0, data, t0; sw a0, data, t0; sd a0, data, t0
    flw f0, data, t0; fld f0, data, t0; fsw f0, data, t0; fsd f0, data, t0
    lui a0, %hi(data + 0x900); addi a0, a0, %lo(data + 0x900); sw a1, %lo(data)(a0)
    lui a0, %hi(0xdeadbeef); addi a0, a0, %lo(0xdeadbeef)
2:  auipc a0, %pcrel_hi(start); ld a1, %pcrel_lo(2b)(a0); sd a1, %pcrel_lo(2b)(a0)

    .pushsection .comment
    .string "not in the image"
    .popsection
data:
    .ascii "a\tb\\\"\101\x42", "#;"
length = . - data
    .asciz "é"
    .byte -128, 255, length, 0
    .half 0x1234
    .word data - start, alias, -1
    .quad start, 0xffffffffffffffff
    .float 0.1
    .double -2.5e-3
    .space 3, 7
    .zero 1
    .fill 3, 2, 0x0102
    .balign 16, 0
    li a0, length
    .p2align 4
    ret
    .p2align 4
    .set alias, data + 4
