/** A program of 5,000 lines: 499 functions that each call the one before, and `main`. */
export function largeProgram(): string {
  const functions = Array.from(
    { length: 499 },
    (_, n) => `fn part${n}(limit : Int) -> Int {
  let mut sum = ${100_000 + n}
  for i = 0; i < limit; i += 1 {
    if i % 3 == 0 {
      sum += ${n > 0 ? `part${n - 1}(i)` : "i"}
    }
  }
  sum
}
`,
  );
  const prints = Array.from({ length: 8 }, (_, n) => `  println(part498(${n}))\n`);

  return `${functions.join("\n")}\nfn main {\n${prints.join("")}}`;
}
