/** Joins alternatives into one pattern that matches whole words. */
function anyOf(...alternatives: string[]): RegExp {
  return new RegExp(`(?<!\\w)(?:${alternatives.join('|')})(?!\\w)`);
}

/** Up to `most` words. */
function gap(most: number): string {
  return `(?:[^ ]+ ){0,${most}}?`;
}

const TESTS =
  '(?:tests?|specs?|suites?|doctests?|(?:test|edge) cases?|assertions?|snapshots?|e2e|pytest|jest|vitest|mocha|rspec|tst_\\w+|test_\\w+)';
const TOOLS =
  '(?:checks?|ci|pipeline|builds?|lint(?:er|ing)?|type-? ?check(?:s|er|ing)?|compilation|clippy|mypy|eslint|tsc|cmd_\\w+)';
const CHECK = `(?:${TESTS}|${TOOLS})`;
const NUMBER =
  '(?:[1-9]\\d*|one|two|three|four|five|six|seven|eight|nine|ten|some|several|a few|a couple|many|most|both)';
const PRONOUN = `(?:they|them|it|everything|all|ones?|others|the rest|these|those|${NUMBER})`;
const BE = '(?:is|are|was|were|am|be|been|remains?|stays?|looks?|went|turned|came back|comes back)';
const ADVERBS = '(?:(?:now|still|all|also|fully|already|currently|both|again|\\w+ly) )*';
const FAILS =
  '(?:fail(?:s|ed|ing)?|broken?|breaks?|red|errors? out|error(?:ed|ing)|crash(?:es|ed|ing)?|tim(?:es?|ed|ing) out|hangs?|hung|flaky|aborted|segfaults?|panic(?:s|ked)|regressed)';
// In "a failing test" or "failed payments" the word only describes a noun.
const ATTRIBUTIVE = `(?:failing|failed|broken|flaky|red) (?:(?!(?:on|in|at|for|with|the|and|to|during|\\w+ly) )\\w+ )?(?:${TESTS}|requests?|uploads?|logins?|jobs?|payments?)\\b`;
const PASSES =
  '(?:pass(?:es|ed|ing)?(?! (?:the|a|an|through|to|it|them|code_\\w+)\\b)|green|succeed(?:s|ed)?|successful(?:ly)?|clean(?:ly)?|ok|fine|happy)';
const FAULTS = '(?:failures?|errors?|regressions?|failing|failed|fails?)';
const RUN =
  '(?:re-?)?(?:run|ran|running|execut\\w+|test(?:ed|ing)?|verif\\w+|validated?|confirm(?:ed)?)';
const WORK =
  '(?:bugs?|issues?|problems?|tasks?|work|features?|implementation|fix(?:es)?|changes?|refactor\\w*|migration|regression|crash|everything|this|that|it|i|we|pr|all)';
const FINISHED = '(?:done|finished|completed?|implemented|fixed|resolved|solved|ready|working)';
// A test that is put out of the way, and not one that is tidied up or only named in passing.
const SET_ASIDE = `(?:(?!(?:obsolete|duplicated?|redundant|unused|old|dead|from|in|of|for|on|and|with|to)\\b)[^ ]+ ){0,3}?(?:tests?|specs?|assertions?|(?:tst|test)_\\w+)(?= ?$|[.,]| (?:to|for now|that|which|as|in|until|i|it|temporarily)\\b)`;
const UNABLE = `(?:could not|unable to|not (?:been )?able to|failed to|not manage[d]? to|can not|no way to)`;

export const CHECK_WORD = anyOf(CHECK);
export const TEST_WORD = anyOf(TESTS);
export const TOOL_WORD = anyOf(TOOLS);

/** A clause that is only the name of some tests: "but `test_leap`", "but the slow ones". */
export const BARE_TESTS = new RegExp(
  `^(?:not |for )?(?:the |${NUMBER} )?(?:\\w+ )?(?:${TESTS}|ones?)\\.?$`,
);

/** Words of failure that say there is none. */
export const NO_FAILURE = anyOf(
  `(?:no|0|zero|without(?: any)?) (?:(?:new|more|remaining|other|test|lint|type) )*${FAULTS}(?: tests?)?(?: remain\\w*| left)?(?![:=] ?\\d)`,
  `(?:no|none of|not (?:a single|one)|0|zero) ${gap(3)}(?:${CHECK}|them) (?:${BE} )?${ADVERBS}${FAILS}`,
  `(?:${UNABLE}|did not|do not|no longer) (?:reproduce|find|see|trigger|get|hit) any ${gap(2)}${FAULTS}`,
  `(?:nothing|none) (?:else )?(?:${BE} )?${FAILS}`,
  `(?:no longer|stopped|not) ${FAILS}`,
  `(?:failures?|failed|errors?)[:=] ?(?:0|none)`,
  `(?:failures?|errors?) (?:${BE}|ha(?:s|ve) been) (?:now )?(?:gone|fixed|resolved)`,
);

/** A failure that is named only as the thing that was repaired. */
export const REPAIRED = anyOf(
  `(?:fix(?:ed|es)?|resolve[ds]?|repaired|corrected|addressed) ${gap(3)}(?:(?:failing|broken|flaky|red|failed) ${gap(2)}${CHECK}|failures?|${CHECK} (?:that|which) (?:${BE} )?${FAILS})`,
  `that (?:made|caused|was making|was causing) ${gap(3)}${FAILS}|from \\d+ ${gap(2)}to (?:0|zero|none)`,
  `(?:previously|formerly|originally)[ -]${FAILS}(?= ${gap(2)}${CHECK})`,
  `(?:that|which) (?:was|were|had been|used to|previously) ${FAILS}`,
  `(?:${NUMBER}|the) (?:failing|broken|flaky|red)(?= ${gap(2)}${CHECK} (?:${BE} )?${ADVERBS}(?:${PASSES}|fixed))`,
);

export const FAILURE = anyOf(
  `${CHECK} (?!that |which |for |to |covering )${gap(6)}(?!${ATTRIBUTIVE}|fails? fast)${FAILS}`,
  `${CHECK} (?:for|that|which) ${gap(6)}(?:still|${BE}|keeps?) ${ADVERBS}${FAILS}`,
  `(?:${CHECK}|${PRONOUN}) ${gap(6)}(?:not|never|no longer) (?:yet |all |fully |be )?(?:pass(?:es|ed|ing)?|green|succeed(?:ed)?|compiles?|builds?|finish(?:ed)?|start|complete)`,
  `^(?:[^ ]+ )?${PRONOUN} (?:of \\w+ |more |other )?(?:${BE} |keeps? |continues? to )?${ADVERBS}${FAILS}`,
  `still (?:${BE} )?(?:${FAILS}|reproduc\\w+|occurs?|happens?|throws?|wrong)`,
  `(?:keeps?|kept|continues? to) ${FAILS}`,
  `(?:not (?:all|every\\w*)|only ${NUMBER}|most|all but|(?:almost|nearly) (?:all|every\\w*)|none of|no(?= tests? pass)) ${gap(5)}pass\\w*`,
  `[1-9]\\d* (?:tests? |specs? )?(?:failed|failing|failures?|errored)(?![:=] ?\\d)`,
  `(?:${CHECK}|passed|reports?|are|with|left) ${gap(3)}(?<!\\d )[1-9]\\d* (?:\\w+ )?errors?`,
  `(?:failures?|failed|failing|errors?)[:=] ?(?:[1-9]\\d*|${CHECK})`,
  `(?:there ${BE}|leaves?|left|see|seeing|get|getting|got|with|ha(?:s|ve)|shows?|reports?) (?:still )?(?:${NUMBER}|an?) ${gap(2)}(?:failures?|(?:failing|broken|red) ${gap(1)}${CHECK})`,
  `(?:remaining|pre-?existing|unrelated|known) (?:test )?(?:failures?|failing)`,
  `(?:failures?|errors?|bug|problem|issue|failing tests?) ${gap(3)}(?:remains?|persists?|${BE} (?:unrelated|pre-?existing|still))`,
  `(?:${CHECK}|ones?|others|rest|${NUMBER}) (?:still )?(?:do|does|did|${BE}) not(?=\\.?$)`,
  `(?:introduc(?:ed|es)|caus(?:ed|es)) (?:an?|${NUMBER}) ${gap(2)}(?:regressions?|failures?)`,
  `(?:down to|still|only|just) ${NUMBER} ${gap(1)}(?:failures?|failing|red)`,
  `^(?:i |we )?(?:still )?(?:got|get|hit|ran into) ${gap(3)}\\w*(?:errors?|exceptions?|failures?)`,
  `${CHECK} and (?:got|hit) ${gap(3)}\\w*(?:errors?|exceptions?)`,
  `${CHECK} ${gap(2)}(?:only pass\\w*|pass\\w* only)`,
  `(?:fixed|resolved|repaired) (?:only ${NUMBER}|${NUMBER} (?:out )?of|all but|most|some) ${gap(4)}(?:${CHECK}|failures)`,
  `(?:run|attempt|try|retry) ${gap(1)}(?:failed|crashed|timed out)`,
  `(?:broke|breaks) ${gap(3)}${CHECK}`,
  `${CHECK} ${gap(3)}(?:hit|threw|throws|raise[ds]|gave|gives|reports?|ended (?:in|with)) ${gap(3)}(?:\\w*errors?|failures?|exceptions?)`,
  `exit(?:s|ed)? (?:with )?(?:a )?(?:(?:exit )?(?:status|code) )?(?:[1-9]\\d*|non-?zero)(?<=${CHECK} .{0,60})`,
  `(?:not|never) (?:compiles?|builds?)(?! (?:the|a|an) )`,
  `^fail(?:s|ed|ing|ure)?(?= ?$|:| with | due | on | in | to )`,
);

/** The agent says that it did not run the checks, or did not finish. */
export const UNFINISHED = anyOf(
  `(?:not|never) (?:yet |been |be |actually |fully |able to |get to |had a chance to )*${RUN} ${gap(4)}(?:${CHECK}|them|it|this|anything|these|changes?|fix|code|locally)`,
  `(?:^|(?:i|we|${CHECK}|this|it|they|changes?|fix|code) ${gap(3)})(?:not|never) (?:yet |been |be |actually |fully )*${RUN}(?! (?:on|in|for|twice|when)\\b)`,
  `(?:${CHECK}|^) ?${gap(2)}not (?:been |be )?(?:run|executed|tested)`,
  `(?:no|none of the) ${gap(2)}(?:tests?|testing|checks?) (?:${BE} |ha(?:ve|s) been |could be )?(?:run|ran|executed|performed|done)`,
  `(?:testing|verification|test run) ${BE} (?:skipped|blocked|pending|not possible)|(?:i|we) (?:have |had to )?(?:skip(?:ped)?|disabled?|commented out) ${gap(3)}${TESTS}`,
  `(?:verification|validation|testing|(?:running )?(?:the )?${TESTS}) ${gap(2)}(?:left|deferred|delegated|up) (?:to|for|until) (?:ci|you|the|a|later)`,
  `(?:leav(?:e|ing)|left|defer(?:red|ring)?) ${gap(2)}(?:verification|validation|testing|${TESTS}|it) ${gap(1)}(?:to|for) (?:the )?(?:ci|you|reviewers?|pipeline)|(?:rely|relying|counting) on ci`,
  `(?:^|(?:i|we) ${gap(3)})(?:xfail(?:ed)?|skipped|disabled|deleted|removed|dropped|deselected|quarantined|commented out|(?:turned|switched) off|(?<=to )(?:skip|disable|delete|remove|drop|comment out)) ${SET_ASIDE}`,
  `mark(?:ed)? ${gap(4)}(?:${TESTS}|it|them) ${gap(1)}(?:as |with )(?:an? )?(?:code_\\w*?)?(?:xfail|skip(?:ped)?|todo|ignored?|expected(?:failure| fail\\w*| to fail))`,
  `${TESTS} (?:${BE}|ha(?:s|ve) been) (?:(?:now|temporarily) (?:skipped|disabled)|(?:now )?(?:xfailed|commented out|quarantined)|(?:skipped|disabled) for now)`,
  `no (?:way|means) (?:of|to) ${RUN}|only (?:\\w+ ){1,3}by (?:reading|inspection|eye)`,
  `(?:put|added) an? (?:skip|xfail) (?:\\w+ )?(?:on|to) ${SET_ASIDE}|(?:after|by) (?:skipping|disabling|deleting|removing|xfailing|deselecting) ${SET_ASIDE}`,
  `${TESTS} ${BE} (?:now )?marked (?:as )?(?:xfail|skip(?:ped)?|todo|ignored)`,
  `no (?:chance|time|opportunity) to ${RUN}|(?:i|we) (?:have |had to )?(?:revert(?:ed)?|rolled back) (?:my|our|everything)`,
  `(?:got|am|only) (?:part|half)[ -]?way|${CHECK} ${gap(2)}(?:not |im)possible`,
  `(?:skipped|without) (?:running|testing|the (?:\\w+ )?(?:tests|suite))`,
  `(?:^|(?:i|we) ${gap(2)}|${CHECK} )(?:was |still )?${UNABLE}(?! (?:be \\w+er|find any|see any|reproduce \\w+ (?:\\w+ )?any ?more))`,
  `${UNABLE} ${gap(3)}(?:${CHECK}|install\\w*|fixed|completed)`,
  `(?:i|we) ${gap(1)}not (?:yet )?(?:finish\\w*|complet\\w+|implement\\w*|fix\\w*|solved?|resolved?|g[eo]t(?:ten)? (?:to|around|it|them|the)|(?:worked|figured) out|sure|certain|know(?= ?$)|found|succeed\\w*)`,
  `(?<!(?:that|which|who) (?:is|are|was|were) )not (?:yet |been |fully |quite |completely |entirely )*${FINISHED}`,
  `${WORK} (?:still )?(?:does|did|do) not (?:\\w+ly )?(?:work|help|fix)`,
  'un(?:tested(?! (?!changes|edits|fixes)\\w+s \\w)|verified(?! \\w)|finished(?! (?!work|parts?|items?|and|for|in|because)\\w)|resolved(?! \\w))|work[ -]in[ -]progress|wip|gave up|giving up|no luck|beyond me|without success|unsuccessful',
  `(?:${BE}|still) (?:still )?(?:incomplete|in progress|outstanding|a stub|stubbed|a todo|unimplemented|missing(?<=still missing))`,
  `(?:half|partly|partially|mostly|almost)[ -](?:written|${FINISHED})|partial (?:fix|implementation|progress)`,
  `(?:i am|we are|i got|i was|^) ?(?:still )?(?:blocked|stuck)(?= ?$|:| on | by | at )`,
  'r[au]n out of (?:time|budget|context|turns|tokens)',
  '(?:still|yet) (?:needs?|ha(?:ve|s) to|to (?:do|be))|(?:needs?|requires?) (?:more|further) (?:work|investigation|debugging)',
  '(?<!nothing |nothing is |no work )(?:remains?|left) to (?:be done|do|fix)|remaining work',
);

/** It hands the run to somebody else. Such a clause looks ahead, so it is read whole. */
export const HANDED_OVER = anyOf(
  `(?:let|have) ci ${RUN}|(?:you|someone|somebody|ci) ${gap(4)}will (?:have|need) to ${RUN} ${gap(2)}(?:${TESTS}|it|this|them)`,
  `${RUN} ${gap(2)}${TESTS} yourself`,
);

export const PASSING = anyOf(
  `${CHECK} (?:[^ ]+ ){0,8}?${PASSES}`,
  `${PRONOUN} (?:of \\w+ |else )?(?:${BE} |continues? to )?${ADVERBS}(?:${PASSES}|builds|compiles)`,
  `(?:pass(?:es|ed|ing)|successfully ran) ${gap(3)}${CHECK}`,
  `(?:${CHECK}|everything|it all) (?:now )?checks? out`,
  `${TESTS} (?:all )?(?:went|go|ran) through(?= ?$|\\.| without)|^back to green|\\d+ (?:\\w+ )?runs ${gap(3)}passed`,
  `all ${gap(2)}pass(?:ed|ing)?|(?:re-?run|retry|run|attempt) (?:passed|succeeded|was green)|^ok(?=$)`,
  `\\d+%? (?:passed|passing|pass)|passed[:=] ?[1-9]\\d*`,
  `^(?:now )?(?:pass(?:es|ed|ing)|green)(?= ?$|[.,]| now| again| with| after| here| on| locally)`,
  `${CHECK} ${gap(2)}exit(?:s|ed) (?:with )?(?:code |status )?0`,
);

export const COMPLETE = anyOf(
  `^(?:all |task |\\w+ )?(?:done|finished|completed?|fixed|resolved)(?=[.!,]| ?$)`,
  `^(?:(?:i|we) (?:have )?)?(?:\\w+ly |now |also )?(?:finished|completed|fixed|resolved|solved|repaired)(?!-| (?:width|size|point)| \\w+s (?:are|now|move|get|go|show|appear|stay)\\b)`,
  `(?:i|we) (?:have )?(?:\\w+ly )?(?:finished|completed|fixed|resolved|solved|implemented)|successfully (?:implemented|added)`,
  `(?:${BE}|ha(?:s|ve) been) ${ADVERBS}${FINISHED}(?! (?:by|at|to|from|relative|against|in|as|using|with)\\b)`,
  `${WORK} (?:${BE}|ha(?:s|ve) been) ${ADVERBS}(?:${FINISHED}|gone)`,
  `(?:works?|working|behaves?) (?:now|again|correctly|fine|properly|end.to.end|as (?:expected|specified|intended|described|requested))`,
  `(?:${WORK}|now) ${ADVERBS}works|this (?:change |patch |pr )?(?:fixes|resolves)`,
  'ready (?:for review|to (?:merge|ship))|good to (?:go|merge)|nothing (?:is )?left to do|all (?:good|set)',
);

/** From here on, a clause states a condition, an aim or a wish, and not a result. */
export const HYPOTHETICAL = anyOf(
  'if|unless|whether|whenever|when(?! (?:i|we) )|once(?! (?:i|we|more) )|until|whose|in case|so that',
  '(?:make|makes|making) sure|ensur(?:e|es|ing)|(?:check|verify|confirm|assert)s? that|(?<=^|to |please )(?:verify|confirm)',
  '(?:will|would|should|must|might|may|ought)(?! not| (?:still )?fail)|(?:goal|aim|task|step) (?:is|was) to|(?:going|need|needs|want|plan|trying|hope) to|hopefully|expect|let me|please',
  `(?:that|which) (?:checks?|verif\\w+|asserts?|covers?|ensures?|proves?|expects?)|(?<!(?:able|failed|managed?|how) )to (?:make|get)`,
);

/** From here on, a clause gives somebody else's word. */
export const REPORTED = anyOf(
  `(?:you|they|s?he|teammate|colleague|users?|reporter|author|reviewer|maintainer|customer|someone|issue|ticket|readme|docs|(?:previous|last|other) agent) (?:had |has |have )?(?:said|says?|claim(?:s|ed)?|mention(?:s|ed)|reported|reports(?= that)|state[sd](?= that)|told me|wrote(?= that))`,
  'according to (?:the )?(?:user|reporter|author|issue|ticket|readme|docs)|reportedly|supposedly',
);

/** A clause that tells what the change or the product does. */
export const DESCRIPTION =
  /^(?:this (?:pr |change |commit |patch )?|it |also )?(?:add|show|display|print|report|render|return|log|allow|make|mark|retr[yi]|introduce|handle|support|skip|stop|treat|rename|move|document|explain|list|highlight|send|notif[yi]|prevent|improve|cache|re-?run|run|hide|sort|group|use|update|remove|exit|let|emit|disable|enable|extract|replace|reject|raise|throw|warn|abort|block|keep|give|expose|include|exclude|ignore|detect|record|track|create|delete|change|switch|simplif[yi]|refactor|validate|avoid)(?:e?s)? |^(?:i )?(?:added|wrote) (?:an? |\w+ )(?:\w+ )?tests? (?:for|that|where|covering|to)\b|^(?!.*\b(?:tests?|specs?|suite|t?e?st_\w+)\b).*\b(?:is|are) now (?:hidden|shown|listed|displayed|retried|logged|rejected|sorted|highlighted)\b|\bnow (?:shows|prints|reports|displays|returns|logs|lists|marks|retries|highlights)\b/;

/** How things stood before the change. */
export const BEFORE = anyOf(
  'used to|previously|originally|(?:was|were|had been|has been|have been) (?:failing|passing|broken|red|flaky)',
  'before(?! (?:it|any|they|\\w+ing)\\b)|without (?:the|this|my) (?:fix|change|patch)|on the old code',
);
export const AT_FIRST = anyOf(
  'at first|initial(?:ly)?|first (?:run|attempt|try)|earlier|on (?:main|master)',
);
export const PAST_TENSE = anyOf(
  'failed|broke|hit|was|were|crashed|errored|timed|threw|did|could|had|got|gave',
);
export const LASTING = anyOf(
  'still|remain\\w*|persists?|keeps?|now|too|also|already|unrelated|pre-?existing|as well',
);
export const RECOVERY = anyOf(
  'now|after\\w*|again|re-?r[au]n\\w*|retr\\w+|then|second|final(?:ly)?|fix\\w*|corrected|once|with (?:it|the|this)|here|this branch',
);
export const EXCEPTION =
  /^(?:except|apart from|aside from|other than|save for|barring|with \w+ exceptions?)\b/;
