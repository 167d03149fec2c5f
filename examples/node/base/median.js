export function median(numbers) {
  return numbers.toSorted()[Math.floor(numbers.length / 2)];
}
