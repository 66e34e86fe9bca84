export function saysJson(headers: Headers): boolean {
  return /[/+]json\s*(;|$)/i.test(headers.get('content-type') ?? '');
}
