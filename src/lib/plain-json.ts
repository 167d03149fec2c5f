// JSON has no maps or sets, so each is written as an object whose one key is its mark.
const [MAP, SET] = ['$map', '$set'];

export function toJson(value: unknown, edit = (_key: string, each: unknown) => each): string {
  return JSON.stringify(value, (key, given: unknown) => {
    const each = edit(key, given);
    if (each instanceof Map) return { [MAP]: [...each] };
    return each instanceof Set ? { [SET]: [...each] } : each;
  });
}

export function fromJson(text: string): unknown {
  return JSON.parse(text, (_, each: Record<string, [unknown, unknown][] | undefined> | null) => {
    if (typeof each !== 'object' || each === null) return each;
    if (each[MAP]) return new Map(each[MAP]);
    return each[SET] ? new Set(each[SET]) : each;
  });
}
