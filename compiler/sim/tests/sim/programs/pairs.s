# The end of a program that tries instructions on a table of values, which follows this text.

    li a0, 0
    li a7, 93
    ecall

# Calls `s0` on each pair of values, and writes out what it leaves in `a0`.
on_all_pairs:
    mv s1, ra
    la s2, results
    la s3, values
    la s5, values_end
1:  la s4, values
2:  li a0, 0
    ld a1, 0(s3)
    ld a2, 0(s4)
    sd a1, 1(sp)
    fld fa1, 0(s3)
    fld fa2, 0(s4)
    fld fa3, -8(s4)
    jalr s0
    sd a0, 0(s2)
    addi s2, s2, 8
    addi s4, s4, 8
    bne s4, s5, 2b
    addi s3, s3, 8
    bne s3, s5, 1b

    li a0, 1
    la a1, results
    sub a2, s2, a1
    li a7, 64
    ecall
    jr s1

    .lcomm results, 1 << 17
    .data
    .balign 8
    .double -1.5
