import type { ErrorFacts, ErrorRule } from './error-rule.js';

/**
 * The first rule that fires decides. Codes with one meaning come first. A status comes next, after
 * the wordings that split it: a 429 may be a rate limit, an empty account or too large a prompt.
 * Wording alone decides only for an error with no status.
 */
export const RULES: readonly ErrorRule[] = [
  // Codes with one meaning.
  {
    name: 'overflow-code',
    kind: 'context_overflow',
    code: /context.?(length|window|size)?.?(exceeded|overflow)|exceed.context|prompt.too.long|max.prompt.tokens/i,
  },
  {
    name: 'filter-code',
    kind: 'content_filter',
    code: /content.?(filter|policy)|policy.?violation|moderation.blocked|data.?inspection|prohibited.content|^safety$/i,
  },
  {
    name: 'quota-code',
    kind: 'quota',
    code: /insufficient_(\w+_)?(quota|credit|balance|fund)|^billing_|(spend|usage|hard)_limit|budget_exceeded|current_quota|arrearage|per.?(day|month)/i,
  },
  {
    name: 'auth-code',
    kind: 'auth',
    code: /invalid.?api.?key|api.key.invalid|LoadAPIKey|CredentialsProvider|ExpiredToken|UnrecognizedClient/i,
  },
  { name: 'minute-quota-code', kind: 'rate_limit', code: /PerMinute/, unless: /limit: 0\b/ },
  { name: 'overloaded-code', kind: 'overloaded', code: /overloaded|capacity_ex/i },
  { name: 'not-ready-code', kind: 'transient', code: /^Model(NotReady|(Stream)?Error)/i },

  // Wordings that split a status.
  {
    name: 'unknown-parameter',
    kind: 'invalid_request',
    status: [400, 422],
    text: /(unrecognized|unknown|unsupported) (request )?(argument|param|field|name)|invalid schema/i,
  },
  {
    name: 'larger-than-allowance',
    kind: 'context_overflow',
    status: [413, 429, 'none'],
    when: exceedsWholeAllowance,
  },
  {
    name: 'long-window',
    kind: 'quota',
    status: [402, 403, 429, 'none'],
    // Of two windows the first one named counts: the second tends to advertise a higher tier.
    text: /((per|by|\/|this|for the)[ _-]?(day|week|month)|daily|weekly|monthly|today|tomorrow|\b[rt]pd\b)(?<!(per|\/).?min.*)|limit: 0,/i,
    when: isAboutLimit,
  },
  {
    name: 'short-window',
    kind: 'rate_limit',
    status: [403, 429, 'none'],
    text: /(per|\/)[ _-]?(min|sec|hour)|\b([rt]pm|[rq]ps)\b|concurren/i,
    when: isAboutLimit,
  },
  {
    name: 'out-of-credit',
    kind: 'quota',
    text: [
      /\b(insufficient|enough|any|out of|no|(requires|needs?) more|all) (\w+ ){0,2}(credit|balance\b|funds)|out of (\w+ )?usage/i,
      /\b(credit|balance|funds|budget|allowance)s?\b.{0,30}(too low|insufficient|not enough|exhausted|depleted|exceeded|expired|used up|r[ua]n out|negative)|(trial|subscription) (has )?(expired|ended)/i,
      /\b(exceed|reach|hit|deplet|exhaust|used up).{0,40}(credits|budget|allowance|(usage|spend\w*|billing|plan|key) (limit|cap))/i,
      /(usage|spend\w*|credit|billing|hard|key) (limit|cap).{0,20}(reached|exceeded)|(daily|monthly) (\w+ )?(limit|quota)/i,
      /payment (is )?required|recharge|\btop.up|arrears|overdue|past due|unpaid|billing.{0,30}(disabled|not active|enabled)|enable billing|余额|欠费|额度/i,
    ],
    // Neither a thinking budget nor an offer of higher limits is an empty account.
    unless: /thinking|budget_tokens|(higher|increase your) rate.limit/i,
  },
  {
    name: 'quota-spent',
    kind: 'quota',
    text: /exceeded your (current )?quota|(insufficient|out of|no|free( tier)?).quota|(quota|free tier).{0,25}(used up|depleted|exhausted|not enough)/i,
    // Google words its per-minute limits this way too, and then names a short wait.
    unless: /(retry|again|reset) (in|after) [\d.]+ ?m?s/i,
  },
  {
    name: 'no-capacity',
    kind: 'overloaded',
    status: [429, '5xx', 'none'],
    text: /overload|(at|over|no|of|insufficient) capacity|capacity (\w+ )?(exceeded|limit|reached)|(high|heavy) (demand|traffic|load)|\bbusy|saturated|queue.{0,9}full|负载|繁忙/i,
  },
  { name: 'status-429', kind: 'rate_limit', status: [429] },
  { name: 'throttled-code', kind: 'rate_limit', code: /^throttl|^rate_?limit/i },
  {
    name: 'throttled',
    kind: 'rate_limit',
    status: [403, '5xx', 'none'],
    text: /rate.?limit|throttl|too.?many.?requests|too frequent|slow.down|resource.{0,10}exhausted|tokens, please wait/i,
  },
  {
    name: 'prompt-too-long',
    kind: 'context_overflow',
    text: [
      /context.(length|window|size|limit).{0,40}(exceed|overflow|full|reached|too (long|small)|only)/i,
      /(exceed|(long|great|larg)er than|more than|too (long|large)|beyond|\bfit|overflow).{0,60}(context.(len|window|size|limit)|(model|sequence|prompt|input).(len|token))/i,
      /max(imum)? (context|prompt|input|sequence) (len|size|window)|range of input length/i,
      /(prompt|input|conversation|messages?|context|history)( \w+){0,2} too (long|large|big)/i,
      /((prompt|input|total|request|message|conversation).{0,30}\btokens?\b|(prompt|input) (length|exceeds)).{0,50}(exceed|more than|greater|over the|must be <|max length)/i,
      /too many (\w+ )?tokens|(exceed|over).{0,20}token limit|token.limit.{0,9}(exceeded|reached)|must have less than \d+ tokens|(at most \d+ combined|more than max tokens)/i,
      /\b(only|max|maximum|up to)\b(?<!max_\w*tokens.*).{0,20}\d (input )?tokens/i,
      /(reduce|shorten) (the |your )?(length of the |input|prompt)|(上下文|长度).{0,12}超|超长/i,
    ],
    // No shorter prompt mends an image, or an output limit that is too high by itself.
    unless: /\bimage.{0,30}(exceed|too)|(output|completion).tokens? (limit|exceed)/i,
  },
  {
    name: 'moderated',
    kind: 'content_filter',
    status: ['4xx', 500, 'none'],
    text: [
      /content.(\w+ )?(filter|polic|moderation|risk)|(usage|safety|use) (polic|system|filter|guideline|check|reason)|responsible.?ai/i,
      /flagged|(inappropriate|unsafe|harmful|sensitive|prohibited) (\w+ )?(content|info|word)|high risk|violat.{0,30}(polic|guideline)/i,
      /(blocked|rejected|filtered).{0,30}(safety|moderation|guardrail|recitation)|敏感/i,
    ],
  },
  {
    name: 'bad-credentials',
    kind: 'auth',
    status: [400, 'none'],
    text: [
      /(invalid|incorrect|missing|expired|wrong|no|valid|not load) (x-)?(api.?key|credential|(access|auth\w*|bearer|security) token)/i,
      /(api.?key|credentials?|(access|security) token).{0,30}(invalid|not valid|missing|expired|revoked|not found|incorrect)/i,
      /authenticat|unauthori[sz]ed|permission.(denied|error)|access.?denied|forbidden$|(organization|account).{0,20}(disabled|suspended|deactivated|restricted)|(location|country).{0,30}not supported/im,
    ],
  },

  // Statuses.
  { name: 'status-auth', kind: 'auth', status: [401, 403, 407] },
  { name: 'status-402', kind: 'quota', status: [402] },
  { name: 'status-413', kind: 'context_overflow', status: [413], unless: /image|file/i },
  { name: 'status-timeout', kind: 'timeout', status: [408, 504, 522, 524] },
  {
    name: 'status-overloaded',
    kind: 'overloaded',
    status: [498, 503, 529],
    unless: /upstream|reset|maintenance|loading|<html/i,
  },
  { name: 'status-transient', kind: 'transient', status: [409, 424, 425, 499] },
  { name: 'status-4xx', kind: 'invalid_request', status: ['4xx'] },
  {
    name: 'upstream-timeout',
    kind: 'timeout',
    status: ['5xx'],
    text: /timed out|deadline.exceeded/i,
  },
  { name: 'status-unsupported', kind: 'invalid_request', status: [501, 505] },
  { name: 'status-5xx', kind: 'transient', status: ['5xx'] },

  // No status: the network, the client itself, or an error inside a stream.
  { name: 'connection-lost', kind: 'transient', code: /^E(CONNRE|PIPE)/ },
  {
    name: 'abort',
    kind: 'aborted',
    code: /Abort(Error|_ERR)|^(ERR_)?CANCELL?ED$/i,
    unless: /timed out/i,
  },
  { name: 'timeout-code', kind: 'timeout', code: /timed?.?out|deadline|ECONNABORTED/i },
  { name: 'denied-code', kind: 'auth', code: /^(AccessDenied|Authentication|PermissionDenied)/i },
  { name: 'unavailable-code', kind: 'overloaded', code: /^(service.?)?unavailable/i },
  {
    name: 'invalid-code',
    kind: 'invalid_request',
    code: /invalid.?(request|argument|prompt|url)|ValidationException|BadRequest|not_found|Unsupported|NoSuchModel|CERT_/i,
  },
  {
    name: 'transient-code',
    kind: 'transient',
    code: /^(E(NOTFOUND|AI_AGAIN|(HOST|NET)UNREACH)|UND_ERR|ERR_(HTTP2|STREAM)|AGENTRIG_|api_error|internal)|server_error|connection/i,
  },
  { name: 'timed-out', kind: 'timeout', text: /timed out|\btimeout\b|deadline exceeded/i },
  {
    name: 'broken',
    kind: 'transient',
    text: /fetch failed|failed to fetch|load failed|network|connection|socket|terminated|premature|incomplete|unavailable|gateway|(internal|server).{0,9}error|(try|retry) (again|your)|did not receive done/i,
  },
  { name: 'cancelled', kind: 'aborted', text: /(request|operation) was (aborted|cancell?ed)/i },
];

/** Waiting cannot heal a request that is larger than a whole minute's allowance. */
function exceedsWholeAllowance({ text }: ErrorFacts): boolean {
  const [, limit, requested] = /limit:? (\d+),.{0,30}requested:? ~?(\d+)/i.exec(text) ?? [];
  return /request (is )?too large/i.test(text) || Number(requested) > (Number(limit) || Infinity);
}

/** Keeps "the daily report failed" from reading as a daily cap. */
function isAboutLimit({ status, text }: ErrorFacts): boolean {
  return status === 429 || /limit|quota|too many/i.test(text);
}
