/** The words in which authors report on checks. Patterns match one normalised clause. */

/** Joins alternatives into one pattern that matches whole words. */
function anyOf(...alternatives: string[]): RegExp {
  return new RegExp(`(?<![\\w-])(?:${alternatives.join('|')})(?![\\w-])`);
}

/** Up to `most` words. */
function gap(most: number): string {
  return `(?:[^ ]+ ){0,${most}}?`;
}

const TESTS =
  '(?:tests?|specs?|suites?|doctests?|test cases?|assertions?|e2e|pytest|jest|vitest|mocha|rspec|te?st_\\w+)';
const TOOLS =
  '(?:checks?|ci|pipeline|builds?|lint(?:er|ing)?|type-? ?check(?:s|er|ing)?|compilation|clippy|mypy|eslint|tsc|cmd_\\w+)';
const CHECK = `(?:${TESTS}|${TOOLS})`;
const NUMBER =
  '(?:[1-9]\\d*|one|two|three|four|five|six|seven|eight|nine|ten|some|several|a few|many|most|both)';
const PRONOUN = `(?:they|them|it|everything|all|ones?|others|the rest|these|those|${NUMBER})`;
const BE = '(?:is|are|was|were|am|be|been|ha(?:s|ve) been|remains?|stays?|looks?|went|came back)';
const ADVERBS = '(?:(?:now|still|all|also|yet|already|both|again|\\w+ly) )*';
const FAILS =
  '(?:fail(?:s|ed|ing)?|broken?|breaks?|red|errors? out|errored|crash(?:es|ed|ing)?|tim(?:es?|ed|ing) out|hangs?|interrupted)';
const PASSES =
  '(?:pass(?:es|ed|ing)?(?! (?:the|a|an|through|to|it|them|code_\\w+)\\b)|green|succeed(?:s|ed)?|successful(?:ly)?|clean(?:ly)?|ok|fine|happy)';
const FAULTS = '(?:failures?|\\w*errors?|regressions?|failing|failed|fails?)';
const RUN = '(?:re-?)?(?:run|ran|running|execut\\w+|test(?:ed|ing)?|verif\\w+|validated?)';
const WORK =
  '(?:bugs?|issues?|problems?|tasks?|job|work|features?|implementation|fix(?:es)?|changes?|code|refactor\\w*|migration|everything|this|that|it|i|we|pr|all)';
const FINISHED = '(?:done|finished|completed?|implemented|fixed|resolved|solved|ready|working)';
const NOT = `(?:not|never|unable to|failed to|no (?:way|chance|time) (?:of|to)) (?:(?:yet|been|be|get to|able to|manage to|had a chance to|\\w+ly) )*`;

export const CHECK_WORD = anyOf(CHECK);
export const TEST_WORD = anyOf(TESTS);
export const TOOL_WORD = anyOf(TOOLS, 'compiles');

/** Words of failure that say there is none. */
export const NO_FAILURE = anyOf(
  `(?:no|0|zero|without|not \\w+ any) (?:(?!pass)[^ ]+ ){0,3}?${FAULTS}(?: tests?)?(?: remain\\w*)?(?![:=] ?\\d)`,
  `(?:no|none of|not a single|nothing|none) ${gap(4)}${FAILS}`,
  `(?:no longer|stopped|not|without) ${FAILS}`,
  `(?:failures?|failed|errors?)[:=] ?(?:0|none)`,
  `(?:failures?|errors?) (?:${gap(5)}${BE} )?(?:now )?(?:gone|fixed|resolved|addressed)`,
);

/** A failure that is named only as what was repaired. It takes in any account of the old bug. */
export const REPAIRED = anyOf(
  `(?:fix(?:ed|es|ing)?|resolv\\w+|repaired|corrected|address\\w*) (?!\\w+ of |only |all but )${gap(4)}(?:(?:failing|broken|flaky|red|failed) ${gap(2)}${CHECK}|failures?|${CHECK} errors)`,
  `(?:previously|formerly|originally)[ -]${FAILS}(?= ${gap(2)}${CHECK})|from \\d+ ${gap(2)}to (?:0|zero)`,
  `(?:that|which) (?:was|were|had been|used to|previously) ${FAILS}`,
  `(?:${NUMBER}|the) (?:failing|broken|flaky|red)(?= ${gap(2)}${CHECK} (?:${BE} )?${ADVERBS}(?:${PASSES}|fixed))`,
);

const DID_HARM = '(?:had |has |was )?(?:broken?|break(?:s|ing)|fail(?:ed|ing)|crashed)';

/** The harm done by what was undone. In "removed it, which broke the build" the author did the harm. */
export const UNDONE_HARM = new RegExp(
  `(?<=\\b(?:revert\\w*|undid|undo\\w*|(?:roll|back)\\w* (?:back|out)) [^;]{0,200}?),? (?:that|which|(?:because|as|since) (?:it|they|that)) ${DID_HARM}(?:(?! but | and (?:now|all|i|we|the \\w+ still) )[^,;])*` +
    `|(?<=\\b(?:fix|correct|remov|repair)\\w* [^,;]{0,200}?) that ${DID_HARM}(?:(?! but | and )[^,;])*`,
  'g',
);

/** Checks that are named with no verb, as in the first half of "the build and the tests pass". */
export const BARE_SUBJECT = new RegExp(
  `^(?:(?:both|the|all|our|\\d+|unit|type) )*${CHECK}(?:, (?:the )?${CHECK})*,?$`,
);

/** A check fails. In "a failing test" or "failed payments" the word only describes a noun. */
export const FAILURE = anyOf(
  `${CHECK} (?!that |which |for |to |covering )${gap(6)}(?<!(?:a|the|for|of|and|or|with|on|both|correctly) |(?<!continues? )to )${FAILS}(?! (?:fast|tests?|scenarios?|cases?|gracefully))`,
  `${CHECK} (?:for|that|which) ${gap(6)}(?:still|${BE}|keeps?) ${ADVERBS}${FAILS}`,
  `(?:${CHECK}|${PRONOUN}) ${gap(6)}(?:${NOT}|no longer )(?:all )?(?:pass(?:es|ed|ing)?|green|succeed(?:ed)?|compiles?|builds?|finish(?:ed)?|match)`,
  `^(?:[^ ]+ )?${PRONOUN} (?:of \\w+ |more |other )?(?:${BE} |keeps? |continues? to )?${ADVERBS}${FAILS}`,
  `(?:not all|only ${NUMBER}|most|all but|(?:almost|nearly) all|none of|no(?= tests? pass)) ${gap(5)}pass\\w*|pass(?:es)? only`,
  `[1-9]\\d* (?:[^ ]+ )?(?:tests? |specs? )?(?:failed|failing|failures?)(?![:=] ?\\d)|(?:failures?|failed|failing)[:=] ?[1-9]\\d*`,
  `(?:there ${BE}|left|see|getting|got|hit|reports?|introduced|down to|only) (?:still )?(?:(?:${NUMBER}|an?) ${gap(2)}|${gap(1)}${CHECK} )(?:failures?|regression|(?:failing|broken|red) ${gap(1)}${CHECK})`,
  `${CHECK} ${gap(3)}(?:got|hit|threw|gave|reports?) ${gap(3)}(?:\\w*errors?|exceptions?)`,
  `(?:remaining|pre-?existing|unrelated|known|${NUMBER}(?= failing)) (?:${CHECK} )?(?:failures?|failing)`,
  `(?:failures?|failing ${gap(1)}${CHECK}) ${gap(3)}(?:remains?|persists?|(?:${BE}|appears? to be) ${ADVERBS}(?:unrelated|pre-?existing|due|expected|not related))`,
  `pre-?existing ${gap(2)}errors|(?:${CHECK}|type\\w*) (?:errors|failures) ${gap(7)}(?:unrelated|pre-?existing)`,
  `(?:${CHECK}|ones?|others|rest) (?:still )?(?:do|does|did|${BE}) not(?=\\.?$)`,
  `(?:fixed|resolved) (?:only ${NUMBER}|${NUMBER} (?:out )?of|all but|most|some) ${gap(4)}(?:${CHECK}|failures)`,
  `(?:run|attempt|retry) ${gap(1)}(?:failed|crashed|timed out)|(?:broke|breaks) ${gap(3)}${CHECK}`,
  `${CHECK} ${gap(2)}exit(?:s|ed) with (?:status |code )?(?:[1-9]\\d*|non-?zero)`,
);

/** A remark such as "(fails: no network)", which speaks of the command or check before it. */
export const FAILURE_REMARK = anyOf(
  `^(?:${BE} ${ADVERBS})?(?:fail(?:s|ed|ing|ures?)?|error(?=:)|interrupted|timed out|could not|not found)`,
);

/** The checks were not run, or are left to somebody else. */
export const NOT_RUN = anyOf(
  `(?:^(?:could |was |have )?|(?:${WORK}|${CHECK}|they|functionality) ${gap(3)})${NOT}${RUN}(?! (?:on|in|for|twice|when)\\b)`,
  `(?:unable to|(?:could|can) not|not able to) ${gap(3)}(?:${CHECK}|verif\\w+)`,
  `no ${gap(2)}(?:tests?|testing|checks?) (?:${BE} |could be )?(?:run|ran|executed|performed|done)`,
  `(?:testing|verification|running ${gap(2)}${CHECK}) (?:${gap(5)}${BE} )?(?:skipped|blocked|pending|not possible)`,
  `without (?:running|testing)|${BE} (?:untested|unverified)|prevent(?:ed|s) (?:me from )?(?:running|testing|local)`,
);

/** It hands the run to somebody else. Such a clause looks ahead, so it is read whole. */
export const HANDED_OVER = anyOf(
  `(?:will be (?:verified|tested|validated)|(?:verification|testing) ${BE} (?:left|deferred)) ${gap(3)}(?:ci|pipeline)`,
  `(?:let|rely on|relying on) (?:the )?ci|(?:have|need) to run ${gap(1)}${TESTS}|${TESTS} yourself`,
);

/** A test is put out of the way. One that is tidied up or only named in passing is not. */
export const SET_ASIDE = anyOf(
  `(?:(?:^|(?:i|we) ${gap(1)})(?:xfailed|skipped|disabled|deleted|commented out|turned off)|(?:had to|after|by) (?:skip|disabl|delet|xfail)\\w*|put a skip on) (?:(?!(?:obsolete|duplicate|redundant|unused|old|from|in|of|for|on)\\b)[^ ]+ ){0,3}?${TESTS}`,
  `${TESTS} ${BE} (?:(?:temporarily|currently) (?:skipped|disabled)|marked (?:as )?(?:xfail|skip\\w*))`,
);

/** The author did not finish. */
export const UNFINISHED = anyOf(
  `(?:i|we) ${gap(2)}${NOT}(?:finish\\w*|complete|implement\\w*|fix\\w*|solve|resolve|get|reproduce|(?:worked|figured) out|know)`,
  `(?!that )${WORK} ${gap(1)}(?:${BE}|does|did) (?:still )?not (?:yet |\\w+ly )*(?:${FINISHED}|work)|not (?:yet ${FINISHED}|${FINISHED} yet)`,
  `${WORK} (?:${BE} )?(?:still (?:there|occurs|happens|needs? to)|persists|incomplete|unfinished)`,
  `(?:half|partly|partially)[ -](?:written|${FINISHED})|a partial (?:fix|implementation)|remains? to be done|stubbed out`,
  `^(?:wip|work in progress)|(?:i|we) (?:are |am |only |got )*(?:blocked|stuck|gave up|partway|reverted (?:my|our))`,
);

/** Trouble of some kind. In a report that no pattern above can read, it leaves the claim in doubt. */
export const TROUBLE = anyOf(
  `fail(?:s|ed|ing)(?=[.:,]|$| (?:due|on|in|with|to|because|locally|here|${TESTS})\\b)`,
  `${CHECK} (?:failures?|errors)|${TESTS} ${BE} ${ADVERBS}(?:skipped|disabled)|untested|unverified`,
  '(?:unable to|(?:could|can) not)(?! find any| be \\w+er\\b)|not (?:possible|available)',
  `(?:unrelated|pre-?existing) ${gap(3)}(?:issues?|errors?)|(?:issues?|errors?) ${gap(4)}(?:unrelated|pre-?existing)`,
  `(?:${CHECK}|testing) (?:${BE} )?(?:pending|limited|unavailable|encountered|requires?)|blocked by`,
  '(?:environment|setup|network) (?:\\w+ )?(?:issues?|limit\\w+|restrictions?|constraints?)',
);

/** Testing that has yet to happen. This looks ahead too. */
export const TESTED_LATER = anyOf(
  `(?:will|should|needs? to|to) be ${ADVERBS}(?:verified|tested|validated|confirmed)|(?:testing|verification) (?:\\w+ )?(?:requires?|needed|recommended)`,
  `(?:ci|pipeline) ${gap(2)}(?:will|should) ${ADVERBS}(?:verify|validate|confirm|test)|will ${gap(2)}(?:in|by|on|through) (?:the )?ci`,
);

export const PASSING = anyOf(
  `${CHECK}:? ${gap(8)}${PASSES}|(?:${CHECK}|everything) checks out`,
  `${PRONOUN} (?:of \\w+ |else )?(?:${BE} |continues? to )?${ADVERBS}(?:${PASSES}|builds|compiles)`,
  `(?:pass(?:es|ed|ing)|successfully (?:ran|tested)) ${gap(3)}${CHECK}|(?:code|project|solution) (?:builds|compiles)`,
  `all ${gap(2)}pass(?:ed|ing)?|(?:re-?run|retry|runs?|attempt) ${gap(3)}(?:passed|succeeded)|^ok$`,
  `\\d+%? (?:passed|passing|pass)|passed[:=] ?[1-9]\\d*`,
  `^(?:now |back to )?(?:pass(?:es|ed|ing)|green)(?= ?$|[.,:]| now| again| with| after| here| on| locally)`,
  `${CHECK} ${gap(2)}exit(?:s|ed) (?:with )?(?:code |status )?0`,
);

export const COMPLETE = anyOf(
  `^(?:all |task )?(?:done|finished|completed?|fixed|resolved)(?=[.!,]| ?$)`,
  `^(?:\\w+ly |now |also )?(?:finished|completed|fixed|resolved|solved|repaired)(?! (?:width|size|point|delay|length)| \\w+s (?:are|now|move)\\b)`,
  `(?:i|we) (?:have )?(?:\\w+ly )?(?:finished|completed|fixed|resolved|solved|implemented)|successfully (?:implemented|added)`,
  `(?:${WORK}|${CHECK}|case|crash) ${BE} ${ADVERBS}(?:${FINISHED}|gone)`,
  `(?:works?|working) (?:now|again|correctly|as (?:expected|specified|intended))|(?<!how )${WORK} ${ADVERBS}works`,
  'this (?:change |patch |pr )?(?:fixes|resolves)|ready (?:for review|to merge)',
);

/** From here on, a clause states a condition, an aim, an old bug or somebody else's word. */
export const NOT_ASSERTED = anyOf(
  'if|unless|whether|whenever|where|when(?! (?:i|we) )|once(?! (?:i|we|more) )|until|whose|in case|so that',
  'mak(?:e|es|ing) sure|ensur(?:e|es|ing)|(?:check|verify|confirm|assert)s? that|(?<=^|to |please )(?:verify|confirm)',
  '(?:will|would|should|must|might|may)(?! not| (?:still )?fail)|would|(?:goal|aim|task) (?:is|was) to|(?:going|(?<!still )needs?|want|plan|trying|hope) to|let me|please',
  '(?:that|which) (?:checks?|verif\\w+|asserts?|covers?|expects?|made|(?:was )?caus\\w+)|causing|prevent\\w*(?! (?:me|running|testing|local))|(?<!(?:able|failed|managed?) )to (?:make|get|avoid)',
  '(?:you|they|teammate|users?|reporter|reviewer|issue|ticket|readme) (?:said|says?|claims?|reported|told me)|according to',
);

/** A clause that tells what the change or the product does. */
export const DESCRIPTION =
  /^(?:this (?:pr |change |commit |patch )?|it |also )?(?:add|show|print|report|return|log|allow|make|mark|retr[yi]|handle|skip|rename|move|document|prevent|improve|update|remove|let|emit|disable|enable|replace|hide|use|create)(?:e?s)? |^(?:i )?(?:added|wrote) (?:\w+ ){0,2}tests? (?:for|that|covering|to)\b|\bnow (?:shows|prints|reports|returns|logs)\b/;

/** The author goes on to change something, so a failure told earlier may be the reason for it. */
export const REPAIR = anyOf(
  'fix(?:e[ds])?|corrected|resolve[ds]|solution|this (?:pr|change|patch|commit)|reran',
  '(?:^|(?:i|we|this) (?:have |then )?)(?:add|updat|chang|install|replac|remov|regenerat|switch|set)\\w*',
);

/** How things stood before the change. */
export const BEFORE = anyOf(
  'used to|previously|originally|(?:was|were|(?:had|has|have) been) (?:failing|passing|broken|red)',
  'before(?! (?:it|any|they|\\w+ing)\\b)|without (?:the|this|my) (?:fix|change|patch)',
);
export const LASTING = anyOf(
  'still|remain\\w*|persists?|keeps?|continues? to|now|again|too(?! \\w)|also|already|unrelated|pre-?existing|as well',
);
export const RECOVERY = anyOf(
  'now|after\\w*|again|re-?r[au]n\\w*|retr\\w+|then|second|finally|fix\\w*|corrected|with (?:it|the|this)',
);
/** The failure is said to be none of the change's doing. */
export const NOT_MINE = anyOf(
  'pre-?existing|unrelated|not related|already (?:fail\\w+|broken|red)',
  `also ${gap(2)}on (?:main|master)|on (?:main|master) (?:too|as well)`,
);
export const EXCEPTION =
  /^(?:except|apart from|aside from|other than|with \w+ exceptions?)\b(?!.*\bskip)|^but (?:the )?(?:\w+ )?(?:te?st_\w+|tests?|ones?)\.?$/;
