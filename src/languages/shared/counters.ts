// What each language's coverage counters must do. Their runtime is written into the copy's source, so
// that it goes through any compiler and runs under any runner. It needs nothing from the project, and
// never throws.
//
// It appends one line to the trace for each counter and test: the counter's number, the test's file and
// the test's name, with tabs between them. What it cannot tell, it leaves empty, which stands for any.
//
// A branch counter passes on a value, and counts if that is true where 1 is wanted, or false where 0 is.
//
// Where mutants can be switched, a counter can be given the places of some tests. It then does nothing
// in other tests, and says whether one of those is running.
//
// In a compiled language, the trace may start with `on` and some counters' numbers, with spaces between
// them. A switch says whether its counter is one of those, and if so counts.
//
// Where types are not declared, a function makes a wrong value as the code runs. It counts if it could.

export const COUNT = '_countercheck_count_';
export const COUNT_BRANCH = '_countercheck_branch_';
export const IS_ON = '_countercheck_on_';
export const WRONG_VALUE = '_countercheck_wrong_';
/** In a mutant's text, this stands for the number of the mutant's own counter. */
export const OWN_COUNTER = '_countercheck_own_';

/** Past this many tests, a counter writes one line that stands for any, and stops. */
export const MOST_TESTS = 300;
/** A mutant that is switched on this often is switched off, so that an endless loop spoils no other's run. */
export const MOST_SWITCHES = 100_000;
