// The edges of every numeric type. Operands come through an array, so that they are not folded.
let ints = [2147483647, -2147483648, -1, 33, -7, 2]
let doubles = [0.0, 1.0e20, -2.75, 0.1]

fn main {
  println(ints[0] + 1)
  println(ints[1] / ints[2])
  println(ints[1] % ints[2])
  println(1 << ints[3])
  println(ints[4] / ints[5] * 10 + ints[4] % ints[5])
  println(ints[4] >> 1)
  println(ints[2].to_uint() >> 28)
  println(ints[2].to_uint() / 10U)
  println(ints[2].to_uint() > 1U)
  println(ints[2].to_uint().to_int64())
  println(ints[2].to_uint64())
  println(ints[0].to_int64() * 4L)

  let nan = doubles[0] / doubles[0]
  println(nan == nan || nan < 1.0 || nan >= 1.0)
  println((-nan).reinterpret_as_int64())
  println(doubles[1].to_int())
  println(int_of_float(doubles[1]))
  println(doubles[2].to_int())
  println(doubles[2].to_uint())
  println(doubles[2])
  println(doubles[3].to_string())
  println(doubles[3].to_float().to_string())
  println(1.0 / -doubles[0])
}
