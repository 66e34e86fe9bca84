/** Such as `0.42 ms`, `812 ms`, `1.25 s` or `3.5 min`. */
export function formatDuration(ms: number): string {
  const size = Math.abs(ms);
  const [scale, unit] =
    size < 999.5
      ? [1, 'ms']
      : size < 120e3
        ? [1e3, 's']
        : size < 7.2e6
          ? [6e4, 'min']
          : [3.6e6, 'h'];
  return `${Number((ms / scale).toPrecision(3))} ${unit}`;
}
