/** `target` with other values for some members. Its methods still reach its private fields. */
export function overriding<Target extends object>(target: Target, members: object): Target {
  return new Proxy(target, {
    get(_, key) {
      if (Object.hasOwn(members, key)) return members[key as keyof object];
      const member: unknown = target[key as keyof Target];
      return typeof member === 'function' && key !== 'constructor' ? member.bind(target) : member;
    },
    set: (_, key, value) => Reflect.set(target, key, value),
  });
}
