pass-cheap-arithmetic = Turns multiplication, division and remainder by a constant into shifts or a multiplication, which are faster.

cheap-multiply = multiplying by a power of two is a shift to the left
cheap-divide = dividing an unsigned number by a power of two is a shift to the right
cheap-mask = an unsigned number's remainder by a power of two is its low bits
cheap-divide-signed = dividing by a power of two is a shift, once a negative number has been adjusted to round toward zero
cheap-mask-signed = clearing the low bits gives the nearest multiple toward zero, once a negative number has been adjusted, and the remainder is the difference
cheap-reciprocal = multiplying by a scaled reciprocal and keeping the high bits gives the same quotient, much faster than dividing
cheap-remainder = multiplying by a scaled reciprocal gives the quotient, and the remainder is what the quotient leaves over
