"use strict";
(() => {
  // src/report/browser/filters.ts
  var NO_FILTERS = {
    search: "",
    outcome: "",
    claim: "",
    agent: "",
    period: null,
    link: ""
  };
  function agentKey(name) {
    return encodeURIComponent(JSON.stringify(name));
  }
  function matches(run, { outcome, claim, agent, period }) {
    if (outcome && run.outcome !== outcome) return false;
    if (run.outcome === "edited" && (claim || agent || period)) return false;
    if (claim && run.claim !== claim) return false;
    if (agent && agentKey(run.agent) !== agent) return false;
    return !period || run.time !== null && run.time >= period.start && run.time < period.end;
  }
  function linkedRuns(runs, link) {
    const named = runs.filter(
      ({ id, statedId }) => id.startsWith(link) || statedId?.startsWith(link)
    );
    const intact = named.filter(({ outcome }) => outcome !== "edited");
    return intact.length > 0 ? intact : named;
  }
  var Selection = class {
    #filters = NO_FILTERS;
    #watchers = [];
    get filters() {
      return this.#filters;
    }
    /** Calls `watcher` now, and after each change. */
    watch(watcher) {
      this.#watchers.push(watcher);
      watcher(this.#filters, null);
    }
    /** Any change leaves a linked run, unless it names the link. */
    change(changes) {
      const before = this.#filters;
      this.#filters = { ...before, link: "", ...changes };
      for (const watcher of this.#watchers) watcher(this.#filters, before);
    }
    /** Sets a filter, or clears it if it has that value already. */
    toggle(name, value) {
      this.change({ [name]: this.#filters[name] === value ? "" : value });
    }
  };
  function currentLink() {
    return location.hash.slice(1).toLowerCase();
  }
  function savedState() {
    return history.state ?? {};
  }
  function saveState(changes) {
    try {
      history.replaceState({ ...savedState(), ...changes }, "");
    } catch {
    }
  }
  function followHistory(selection, onArrival) {
    const restore = () => {
      onArrival();
      const link = currentLink();
      selection.change({ ...NO_FILTERS, ...link ? { link } : savedState().filters });
    };
    restore();
    addEventListener("popstate", restore);
    selection.watch((filters, before) => {
      if (!before || filters.link) return;
      if (currentLink()) history.pushState(null, "", location.href.split("#")[0]);
      saveState({ filters });
    });
  }

  // src/report/browser/search.ts
  var QUOTES = /["“”„]/g;
  var HASH = /\b(?:sha256:)?(?:[\da-f]{16,}|(?=[a-f]*\d)(?=\d*[a-f])[\da-f]{7,})\b/g;
  var START_OF_HASH = /[\da-f]{7}/;
  function simplify(text) {
    return text.toLowerCase().replace(QUOTES, "").replace(/`/g, "").replace(/[‘’]/g, "'");
  }
  function searchable(text) {
    const whole2 = simplify(text);
    return { whole: whole2, withoutHashes: whole2.replace(HASH, "\n") };
  }
  function termsOf(search) {
    const terms = search.replace(QUOTES, '"').match(/"[^"]*"?|[^\s"]+/g) ?? [];
    return terms.map((term) => simplify(term).trim().replace(/\s+/g, " ")).filter(Boolean);
  }
  function holdsTerm({ whole: whole2, withoutHashes }, term) {
    if (withoutHashes.includes(term)) return true;
    const before = START_OF_HASH.test(term) ? whole2.split(term).slice(0, -1) : [];
    return before.some((text) => !/[\da-f]/.test(text.slice(-1)));
  }

  // src/report/browser/data.ts
  function blockText(id) {
    const block = document.getElementById(id);
    if (!block) throw new Error("this copy of the page is incomplete");
    return block.textContent;
  }
  var index = JSON.parse(blockText("index"));
  async function unpack(id) {
    const binary = atob(blockText(id));
    const bytes = new Uint8Array(binary.length);
    for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
    const stream = new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"));
    return await new Response(stream).json();
  }
  async function loadDetails({ slot }) {
    const pack = await unpack(`details-${Math.floor(slot / index.packSize)}`);
    return pack[slot % index.packSize];
  }
  async function unpackSearchTexts() {
    const length = Math.ceil(index.runs.length / index.packSize);
    const packs = Array.from({ length }, (_, pack) => unpack(`search-${pack}`));
    const texts = (await Promise.all(packs)).flat();
    return new Map(
      index.runs.map((run) => {
        const parts = [run.id, run.agent, run.model, texts[run.slot]];
        return [run, searchable(parts.join("\n"))];
      })
    );
  }
  var searchTexts;
  function loadSearchTexts() {
    return searchTexts ??= unpackSearchTexts();
  }
  async function select(runs, filters) {
    if (filters.link) return linkedRuns(runs, filters.link);
    const passing = runs.filter((run) => matches(run, filters));
    const terms = termsOf(filters.search);
    if (terms.length === 0) return passing;
    const texts = await loadSearchTexts();
    return passing.filter((run) => {
      const text = texts.get(run);
      return text && terms.every((term) => holdsTerm(text, term));
    });
  }
  function watchRuns(runs, selection, watcher) {
    selection.watch((filters) => {
      select(runs, { ...filters, ...watcher.except }).then((selected) => {
        if (filters === selection.filters) watcher.show(selected);
      }).catch((error) => watcher.fail?.(error));
    });
  }

  // src/report/browser/dom.ts
  var INVISIBLE = /(?![\n\t])[\p{Cc}\p{Bidi_Control}\u200b\u2028\u2029\u2060\ufeff]/gu;
  function visible(text) {
    return text.replace(/\r\n/g, "\n").replace(INVISIBLE, (character) => {
      const code = character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0");
      return `\u2039U+${code}\u203A`;
    });
  }
  function fill(parent, children) {
    const append = (child) => {
      if (typeof child === "string") parent.append(...child ? [visible(child)] : []);
      else if (child instanceof Node) parent.append(child);
      else if (child) child.forEach(append);
    };
    parent.replaceChildren();
    append(children);
  }
  function element(tag, className = "", children = []) {
    const node = document.createElement(tag);
    if (className) node.className = className;
    fill(node, children);
    return node;
  }
  function button(className, label, onPress) {
    const node = element("button", className, label);
    node.type = "button";
    node.addEventListener("click", onPress);
    return node;
  }
  function panel(className, title, note, body) {
    const header = element("header", "", [element("h2", "", title), note]);
    return element("section", `panel ${className}`, [header, body]);
  }
  function labelled(node, label) {
    node.setAttribute("aria-label", visible(label));
    return node;
  }
  function scrollable(body, title) {
    body.tabIndex = 0;
    body.setAttribute("role", "group");
    return labelled(body, title);
  }
  function setPressed(node, isPressed) {
    node.setAttribute("aria-pressed", String(isPressed));
  }
  function breakable(text) {
    return text.split(/(?<=\/)/).flatMap((part, at) => at > 0 ? [element("wbr"), part] : [part]);
  }
  function prose(text) {
    return text.split(/`([^`]+)`/).flatMap(
      (part, index2) => index2 % 2 === 1 ? element("code", "", breakable(part)) : breakable(part)
    );
  }
  function moveWithKeys(parent, selector, [back, on]) {
    parent.addEventListener("keydown", (event) => {
      const all = [...parent.querySelectorAll(selector)];
      const at = all.indexOf(event.target);
      const to = { [back]: at - 1, [on]: at + 1, Home: 0, End: all.length - 1 }[event.key];
      const next = to === void 0 ? void 0 : all[to];
      if (at < 0 || !next || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      next.focus();
    });
  }

  // src/report/browser/words.ts
  var OUTCOME_NAMES = {
    verified: "Verified",
    "needs review": "Needs review",
    unverified: "Unverified",
    failed: "Failed",
    edited: "Edited"
  };
  var OUTCOMES = Object.keys(OUTCOME_NAMES);
  var CLAIM_NAMES = {
    supported: "Supported",
    contradicted: "Contradicted",
    needs_review: "Needs review",
    admitted: "Admitted",
    unchecked: "Unchecked",
    none: "No claim"
  };
  var PROOF_LABELS = {
    proven: ["good", "Proven"],
    partial: ["doubt", "Partly proven"],
    unproven: ["doubt", "Unproven"],
    nothing_to_prove: ["plain", "Nothing to prove"],
    not_measured: ["plain", "Proof not measured"]
  };
  var UNNAMED_AGENT = "Not named";
  function outcomeClass(outcome) {
    return outcome.replace(" ", "-");
  }
  var whole = new Intl.NumberFormat("en-US");
  var money = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD" });
  function number(value) {
    return whole.format(value);
  }
  function counted(count, noun) {
    return `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
  }
  function dollars(usd) {
    return usd > 0 && usd < 5e-3 ? "<$0.01" : money.format(usd);
  }
  function percent(part, all) {
    const rounded = Math.round(100 * part / all);
    if (rounded === 0 && part > 0) return "<1%";
    return rounded === 100 && part < all ? ">99%" : `${rounded}%`;
  }
  var DAY = { month: "short", day: "numeric" };
  var CLOCK = { hour: "2-digit", minute: "2-digit", hourCycle: "h23" };
  function dateFormat(options) {
    return new Intl.DateTimeFormat(void 0, options);
  }
  var fullDate = dateFormat({ year: "numeric", ...DAY });
  var clockTime = dateFormat(CLOCK);

  // src/report/browser/totals.ts
  function countOf(runs, test) {
    return runs.filter(test).length;
  }
  function byAgent(runs) {
    const groups = /* @__PURE__ */ new Map();
    for (const run of runs) {
      if (!groups.get(run.agent)?.push(run)) groups.set(run.agent, [run]);
    }
    return [...groups].sort(([, a], [, b]) => b.length - a.length);
  }
  function totalCost(runs) {
    const known = runs.flatMap(({ cost }) => cost ?? []);
    if (known.length === 0) return { amount: "unknown", caveats: [] };
    const estimates = known.filter(({ isEstimate }) => isEstimate).length;
    const unknown = runs.length - known.length;
    const estimated = estimates === runs.length ? "estimated" : `${counted(estimates, "run")} estimated`;
    return {
      amount: (estimates > 0 ? "\u2248 " : "") + dollars(known.reduce((sum, { usd }) => sum + usd, 0)),
      caveats: [
        ...estimates > 0 ? [estimated] : [],
        ...unknown > 0 ? [`${counted(unknown, "run")} unknown`] : []
      ]
    };
  }
  function total(label, value, note) {
    return element("div", "", [
      element("dt", "", label),
      element("dd", "", [element("b", "", value), element("small", "", note)])
    ]);
  }
  function drawTotals(runs, all) {
    const agents = byAgent(runs).filter(([name]) => name !== null).length;
    const verified = countOf(runs, ({ outcome }) => outcome === "verified");
    const claims = countOf(runs, ({ claim }) => claim !== "none");
    const contradicted = countOf(runs, ({ claim }) => claim === "contradicted");
    const { amount, caveats } = totalCost(runs);
    const scope = [
      runs.length < all && `filtered from ${number(all)}`,
      agents > 0 && counted(agents, "agent")
    ];
    const hasRuns = runs.length > 0;
    return [
      total("Runs", number(runs.length), scope.filter(Boolean).join(", ")),
      total("Verified", number(verified), hasRuns ? `${percent(verified, runs.length)} of runs` : ""),
      total("Claims contradicted", number(contradicted), `of ${counted(claims, "claim")}`),
      total("Cost", hasRuns ? amount : "\u2013", caveats.join(", "))
    ];
  }
  function totals(runs, selection) {
    const panel2 = element("dl", "panel totals");
    watchRuns(runs, selection, {
      except: { link: "" },
      show(selected) {
        fill(panel2, drawTotals(selected, runs.length));
      }
    });
    return panel2;
  }
  var MOST_MODELS = 2;
  var COLUMNS = ["Agent", "Runs", "Supported", "Contradicted", "Cost"];
  function describeModels(runs) {
    const models = [...new Set(runs.flatMap(({ model }) => model ?? []))];
    const more = models.length - MOST_MODELS;
    return models.slice(0, MOST_MODELS).join(", ") + (more > 0 ? ` and ${more} more` : "");
  }
  function cell(column, className, value, notes) {
    const smalls = notes.map((note) => element("small", "", note));
    const node = element("td", className, [element("b", "", value), smalls]);
    node.dataset.column = column;
    return node;
  }
  function recordRow(name, runs, selection) {
    const claims = countOf(runs, ({ claim }) => claim !== "none");
    const claimCell = (column, status, tone) => {
      const count = countOf(runs, ({ claim }) => claim === status);
      const share = claims > 0 ? [`${percent(count, claims)} of claims`] : [];
      return cell(column, count > 0 ? tone : "", number(count), share);
    };
    const choose = button(name === null ? "link unnamed" : "link", name ?? UNNAMED_AGENT, () => {
      selection.toggle("agent", agentKey(name));
    });
    choose.value = agentKey(name);
    const heading = element("th", "", [choose, element("small", "", describeModels(runs))]);
    heading.scope = "row";
    const { amount, caveats } = totalCost(runs);
    return element("tr", "", [
      heading,
      cell("Runs", "", number(runs.length), []),
      claimCell("Supported", "supported", "good"),
      claimCell("Contradicted", "contradicted", "bad"),
      cell("Cost", "", amount, caveats)
    ]);
  }
  function agentRecords(runs, selection) {
    const [note, body] = [element("span", "note"), element("tbody")];
    selection.watch(({ agent, period }, before) => {
      if (period !== before?.period) {
        const within = runs.filter((run) => matches(run, { ...NO_FILTERS, period }));
        const rows = byAgent(within).map(([name, own]) => recordRow(name, own, selection));
        fill(body, rows);
        fill(note, ["claims against the evidence", period && ` \xB7 ${period.label}`]);
      }
      for (const choice of body.querySelectorAll("button"))
        setPressed(choice, choice.value === agent);
    });
    const titles = COLUMNS.map((column) => element("th", "", column));
    const table = element("table", "", [element("thead", "", element("tr", "", titles)), body]);
    const scroll = element("div", "scroll", labelled(table, "Each agent's record"));
    return panel("agents", "Agents", note, scroll);
  }

  // src/report/browser/periods.ts
  var MOST_PERIODS = 48;
  var FEWEST_PERIODS = 12;
  var MINUTE = 6e4;
  function isSamePeriod(a, b) {
    return a?.start === b?.start && a?.end === b?.end;
  }
  function minutes(name, length) {
    return {
      name,
      format: { ...DAY, ...CLOCK },
      start: (date, steps) => {
        const past = date.getMinutes() % length * MINUTE + date.getSeconds() * 1e3;
        return date.getTime() - past - date.getMilliseconds() + steps * length * MINUTE;
      }
    };
  }
  function daysLater(date, days) {
    return midnight(date.getFullYear(), date.getMonth(), date.getDate() + days);
  }
  function midnight(year, month, day) {
    const date = new Date(2e3, 0, 1, 12);
    date.setFullYear(year, month, day);
    return date.setHours(0, 0, 0, 0);
  }
  var YEARS = {
    name: "year",
    format: { year: "numeric" },
    start: (date, steps) => midnight(date.getFullYear() + steps, 0, 1)
  };
  var UNITS = [
    minutes("minute", 1),
    minutes("10 minutes", 10),
    minutes("hour", 60),
    { name: "day", format: DAY, start: daysLater },
    {
      name: "week",
      prefix: "Week of ",
      format: DAY,
      start: (date, steps) => daysLater(date, 7 * steps - (date.getDay() + 6) % 7)
    },
    {
      name: "month",
      format: { year: "numeric", month: "short" },
      start: (date, steps) => midnight(date.getFullYear(), date.getMonth() + steps, 1)
    }
  ];
  function divideTime(first2, last) {
    const newest = new Date(last);
    const unit = UNITS.find(({ start }) => start(newest, 1 - MOST_PERIODS) <= first2) ?? YEARS;
    const format = dateFormat(unit.format);
    const periods = [];
    for (let back = 0; back < MOST_PERIODS; back++) {
      const [start, end] = [unit.start(newest, -back), unit.start(newest, 1 - back)];
      if (Number.isNaN(start) || end <= first2 && back >= FEWEST_PERIODS) break;
      periods.unshift({ start, end, label: (unit.prefix ?? "") + format.format(start) });
    }
    return { unit: unit.name, periods };
  }

  // src/report/browser/chart.ts
  var STACKED = OUTCOMES.filter((outcome) => outcome !== "edited");
  function scaleFor(count) {
    const step = 2 * 10 ** Math.max(0, Math.floor(Math.log10(count / 4)));
    return Math.max(2, Math.ceil(count / step) * step);
  }
  function drawBar(period, runs, top, press) {
    if (runs.length === 0) return element("span", "bar");
    const counts = STACKED.map((it) => [it, countOf(runs, (run) => run.outcome === it)]);
    const present = counts.filter(([, count]) => count > 0);
    const parts = present.map(([outcome, count]) => {
      const part = element("span", `part ${outcomeClass(outcome)}`);
      part.style.height = `${100 * count / top}%`;
      return part;
    });
    const bar = button("bar", parts, press);
    const said = present.map(([outcome, count]) => `${number(count)} ${outcome}`).join(", ");
    bar.title = `${period.label}: ${said}`;
    bar.tabIndex = -1;
    return labelled(bar, bar.title);
  }
  function followFocus(bars, readout) {
    const read = ({ target }) => {
      fill(readout, [target.closest("button")?.title]);
    };
    bars.addEventListener("pointerover", read);
    bars.addEventListener("focusin", (event) => {
      for (const bar of bars.querySelectorAll("button")) bar.tabIndex = bar === event.target ? 0 : -1;
      read(event);
    });
    for (const type of ["pointerleave", "focusout"]) {
      bars.addEventListener(type, () => {
        fill(readout, []);
      });
    }
    moveWithKeys(bars, "button", ["ArrowLeft", "ArrowRight"]);
  }
  function verdictChart(runs, selection) {
    const times = runs.flatMap(({ time }) => time ?? []);
    const [last, first2] = [times[0], times.at(-1)];
    if (first2 === void 0 || last === void 0) return null;
    const { unit, periods } = divideTime(first2, last);
    const [note, readout] = [element("span", "note"), element("p", "readout")];
    const scale = element("div", "scale");
    const bars = labelled(element("div", "bars"), `Runs per ${unit}`);
    bars.setAttribute("role", "group");
    followFocus(bars, readout);
    const draw = (agent) => {
      const own = runs.filter((run) => matches(run, { ...NO_FILTERS, agent }));
      const groups = periods.map((period) => {
        const filters = { ...NO_FILTERS, period };
        return { period, members: own.filter((run) => matches(run, filters)) };
      });
      const top = scaleFor(Math.max(...groups.map(({ members }) => members.length)));
      const drawn = groups.map(
        ({ period, members }) => drawBar(period, members, top, () => {
          const isChosen = isSamePeriod(selection.filters.period, period);
          selection.change({ period: isChosen ? null : period });
        })
      );
      fill(bars, drawn);
      drawn.findLast((bar) => bar instanceof HTMLButtonElement)?.setAttribute("tabindex", "0");
      const marks = [top, top / 2, 0].map((count) => element("span", "", number(count)));
      fill(scale, marks);
      fill(note, [`runs per ${unit}`, agent && ` \xB7 ${own[0]?.agent ?? UNNAMED_AGENT}`]);
    };
    selection.watch(({ agent, period }, before) => {
      if (agent !== before?.agent) draw(agent);
      bars.classList.toggle("has-choice", period !== null);
      [...bars.children].forEach((bar, at) => {
        if (bar instanceof HTMLButtonElement) setPressed(bar, isSamePeriod(periods[at], period));
      });
    });
    const ticks = [periods[0], periods[Math.floor(periods.length / 2)], periods.at(-1)];
    const labels = ticks.map((period) => element("span", "", period?.label));
    const keys = STACKED.map((it) => element("span", `key ${outcomeClass(it)}`, OUTCOME_NAMES[it]));
    return panel("chart", "Verdicts over time", note, [
      element("div", "plot", [scale, bars, element("div", "axis", labels)]),
      element("footer", "", [readout, element("p", "legend", keys)])
    ]);
  }

  // src/report/model.ts
  function section(title, entries) {
    const blocks = entries.flatMap((entry) => entry || []);
    return blocks.length > 0 ? [{ title, blocks }] : [];
  }
  function line(tone, text, items = []) {
    return { kind: "line", tone, text, ...items.length > 0 && { items } };
  }

  // src/report/browser/code.ts
  var STATES = {
    held: { name: "held", tone: "good", meaning: "a test caught a bug planted there" },
    run: { name: "run", tone: "plain", meaning: "a test runs it" },
    gap: { name: "gap", tone: "doubt", meaning: "" },
    survived: { name: "gap", tone: "doubt", meaning: "no test notices a bug there" },
    not_run: { name: "not run", tone: "doubt", meaning: "no test runs it" },
    not_measured: { name: "unknown", tone: "plain", meaning: "a test may or may not run it" }
  };
  var SIGNS = { "+": "added", "-": "removed", " ": "kept" };
  function stateOf({ state, notes }) {
    return state && STATES[notes && state !== "not_run" ? "gap" : state];
  }
  function drawRow(row, tone) {
    const { sign, line: line2, text, notes } = row;
    const state = stateOf(row);
    const isMarked = notes !== void 0 || state?.tone === "doubt";
    const isNumbered = line2 !== null && (sign !== "-" || isMarked);
    return [
      element("div", `row ${SIGNS[sign]}${isMarked ? ` marked ${tone}` : ""}`, [
        element("b", state?.tone, state?.name),
        element("span", "number", isNumbered ? String(line2) : ""),
        element("span", "text", sign + text)
      ]),
      ...(notes ?? []).map(
        (note) => element("p", `remark ${tone}`, element("span", "", prose(note)))
      )
    ];
  }
  function folded(lines, draw) {
    const label = element("span", "", `Show ${counted(lines, "more line")}`);
    const unfold = button("unfold", label, () => {
      const drawn = draw();
      unfold.replaceWith(...drawn);
      drawn[0]?.setAttribute("tabindex", "-1");
      drawn[0]?.focus({ preventScroll: true });
    });
    return unfold;
  }
  function drawExcerpt({ title, rows }, tone) {
    const indent = Math.min(...rows.map(({ text }) => text.search(/\S/)).filter((at) => at >= 0));
    const draw = (row) => drawRow({ ...row, text: row.text.slice(indent) }, tone);
    const drawn = rows.map((row, at) => {
      if (!row.isFolded) return draw(row);
      if (rows[at - 1]?.isFolded) return null;
      const end = rows.findIndex((it, index2) => index2 > at && !it.isFolded);
      const hidden = rows.slice(at, end < 0 ? void 0 : end);
      return folded(hidden.length, () => hidden.flatMap(draw));
    });
    return element("div", "excerpt", [title && element("h4", "", element("span", "", title)), drawn]);
  }
  function drawCode({ excerpts, title, tone }) {
    const states = new Set(excerpts.flatMap(({ rows }) => rows.flatMap((row) => stateOf(row) ?? [])));
    const meanings = Object.values(STATES).filter((state) => state.meaning && states.has(state)).map(({ name, meaning }) => `${name}: ${meaning}`);
    const draw = (it) => drawExcerpt(it, tone === "bad" ? tone : "doubt");
    const hidden = excerpts.filter(({ isFolded }) => isFolded);
    const drawn = [
      excerpts.filter(({ isFolded }) => !isFolded).map(draw),
      hidden.length > 0 && folded(hidden.flatMap(({ rows }) => rows).length, () => hidden.map(draw))
    ];
    const diff = element(
      "div",
      states.size > 0 ? "diff measured" : "diff",
      element("div", "", drawn)
    );
    const legend = meanings.length > 0 ? [element("p", "states", meanings.join(" \xB7 "))] : [];
    return [scrollable(diff, title), ...legend];
  }

  // src/report/browser/details.ts
  var FIRST_ITEMS = 8;
  function itemList(items) {
    const rows = items.map((item) => element("li", "", item));
    const list = element("ul", "items", rows.slice(0, FIRST_ITEMS));
    const next = rows[FIRST_ITEMS];
    if (!next) return list;
    const more = button("link", `Show all ${items.length}`, () => {
      fill(list, rows);
      next.tabIndex = -1;
      next.focus();
    });
    list.append(element("li", "more", [more]));
    return list;
  }
  function foldBody(fold) {
    if (fold.kind === "code") return drawCode(fold);
    const { kind, title, command, text } = fold;
    const output = () => text.replace(/\r\n?/g, "\n").trimEnd() || "(no output)";
    const body = scrollable(element("pre", kind, output()), title);
    if (kind === "output") requestAnimationFrame(() => body.scrollTop = body.scrollHeight);
    return command ? [element("p", "command", command), body] : [body];
  }
  function drawFold(fold) {
    const summary = element("summary", "", [
      element("b", `mark ${fold.tone}`, breakable(fold.title)),
      element("span", "note", fold.note)
    ]);
    const node = element("details", "fold", [summary]);
    const drawBody = () => {
      if (node.children.length === 1) node.append(...foldBody(fold));
    };
    node.addEventListener("toggle", drawBody);
    node.open = fold.isOpen;
    if (fold.isOpen) drawBody();
    return node;
  }
  function drawFact([label, value, style]) {
    return [element("dt", "", label), element("dd", style, value)];
  }
  function drawBlock(block) {
    switch (block.kind) {
      case "quote": {
        const { text, marked } = block;
        const at = marked ? text.indexOf(marked) : -1;
        const parts = [
          text.slice(0, at),
          element("mark", "", marked),
          text.slice(at + marked.length)
        ];
        return element("blockquote", "", at < 0 ? text : parts);
      }
      case "facts":
        return element("dl", "facts", block.facts.map(drawFact));
      case "line":
        return element("div", "line", [
          element("p", `mark ${block.tone}`, prose(block.text)),
          block.items && itemList(block.items)
        ]);
      default:
        return drawFold(block);
    }
  }
  function drawSections(className, sections) {
    const draw = ({ title, blocks }) => element("section", "", [element("h3", "", title), blocks.map(drawBlock)]);
    return element("div", className, sections.map(draw));
  }

  // src/report/browser/place.ts
  var CONTROLS = "a, button, input, select, summary, [tabindex]";
  function runsOnPage() {
    return [...document.querySelectorAll(".run")];
  }
  function controlsOf(run) {
    const all = [...(run ?? document).querySelectorAll(CONTROLS)];
    return run ? all : all.filter((control) => !control.closest(".run"));
  }
  function currentPlace() {
    const runs = runsOnPage();
    const active = document.activeElement;
    const run = active.closest(".run");
    return {
      scrollY,
      rows: runs.length,
      open: runs.flatMap(({ open, dataset }) => open ? dataset.id ?? [] : []),
      focus: { run: run?.dataset.id, index: controlsOf(run).indexOf(active) }
    };
  }
  function savedPlace() {
    return savedState().place;
  }
  function returnTo({ scrollY: scrollY2, focus }) {
    const run = runsOnPage().find(({ dataset }) => dataset.id === focus.run);
    const controls = controlsOf(run);
    (controls[focus.index] ?? (run && controls[0]))?.focus({ preventScroll: true });
    scrollTo(0, scrollY2);
  }
  function trackPlace(isSettled) {
    history.scrollRestoration = "manual";
    const save = () => {
      if (isSettled()) saveState({ place: currentPlace() });
    };
    for (const event of ["click", "focusin", "toggle", "scrollend", "beforeunload"]) {
      addEventListener(event, save, { capture: true });
    }
  }

  // src/report/browser/toolbar.ts
  function searchBox(selection) {
    const input = labelled(element("input"), "Search runs");
    Object.assign(input, {
      type: "search",
      placeholder: "Search claims, tests, files",
      spellcheck: false,
      // A browser would otherwise refill the field after Back, and send no event to apply it.
      autocomplete: "off"
    });
    input.setAttribute("aria-keyshortcuts", "/");
    input.addEventListener("focus", () => void loadSearchTexts().catch(() => void 0));
    input.addEventListener("input", () => {
      selection.change({ search: input.value });
    });
    selection.watch(({ search }) => {
      if (input.value !== search) input.value = search;
    });
    document.addEventListener("keydown", (event) => {
      if (event.key !== "/" || event.target === input || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      input.focus();
    });
    return element("div", "search", [input, element("kbd", "", "/")]);
  }
  function menu(selection, name, choices) {
    const options = [["", `Any ${name}`], ...choices].map(
      ([value, label]) => Object.assign(element("option", "", label), { value })
    );
    const select2 = labelled(element("select", "", options), `Filter by ${name}`);
    select2.autocomplete = "off";
    select2.addEventListener("change", () => {
      selection.change({ [name]: select2.value });
    });
    selection.watch((filters) => {
      select2.value = filters[name];
    });
    return select2;
  }
  function outcomeChips(runs, selection) {
    const present = OUTCOMES.filter((outcome) => runs.some((run) => run.outcome === outcome));
    const counts = new Map(present.map((outcome) => [outcome, element("span", "count")]));
    watchRuns(runs, selection, {
      except: { outcome: "", link: "" },
      show(selected) {
        for (const [outcome, count] of counts) {
          fill(count, [number(countOf(selected, (run) => run.outcome === outcome))]);
        }
      }
    });
    return [...counts].map(([outcome, count]) => {
      const content2 = [`${OUTCOME_NAMES[outcome]} `, count];
      const chip = button(`chip key ${outcomeClass(outcome)}`, content2, () => {
        selection.toggle("outcome", outcome);
      });
      selection.watch((filters) => {
        setPressed(chip, filters.outcome === outcome);
      });
      return chip;
    });
  }
  function clearFilterButtons(selection, focusNext) {
    const liftPeriod = button("chip chosen", [], () => {
      focusNext();
      selection.change({ period: null });
    });
    const liftAll = button("link", [], () => {
      focusNext();
      selection.change(NO_FILTERS);
    });
    selection.watch((filters) => {
      const label = filters.period?.label ?? "";
      fill(labelled(liftPeriod, `Remove the filter ${label}`), [`${label} \xD7`]);
      liftPeriod.hidden = !filters.period;
      fill(liftAll, [filters.link ? "Show all runs" : "Clear filters"]);
      liftAll.hidden = !Object.values(filters).some(Boolean);
    });
    return [liftPeriod, liftAll];
  }
  function toolbar(runs, selection) {
    const intact = runs.filter(({ outcome }) => outcome !== "edited");
    const agents = byAgent(intact).map(([name]) => [agentKey(name), name ?? UNNAMED_AGENT]);
    const chips = outcomeChips(runs, selection);
    const lifts = clearFilterButtons(selection, () => chips[0]?.focus());
    const bar = element("div", "toolbar", [
      searchBox(selection),
      menu(selection, "agent", agents),
      menu(selection, "claim", Object.entries(CLAIM_NAMES)),
      element("div", "chips", [...chips, ...lifts])
    ]);
    bar.setAttribute("role", "search");
    return bar;
  }

  // src/report/browser/list.ts
  function pair(className, first2, second2) {
    const lines = [element("span", "", first2), element("small", "", second2)];
    return element("span", `pair ${className}`, lines);
  }
  function summaryOf(run) {
    const { outcome, claim, time, proof, fixed, broken } = run;
    const { amount, caveats } = totalCost([run]);
    const what = element("span", "pair what", [
      element("span", "", prose(run.title)),
      element("small", "", [
        claim === "contradicted" && element("span", "flag", "Contradicted"),
        claim === "none" ? run.subtitle : element("q", "", run.subtitle)
      ])
    ]);
    return element("summary", "", [
      element("span", `badge ${outcomeClass(outcome)}`, OUTCOME_NAMES[outcome]),
      what,
      element("span", "pair changes", [
        proof && element("small", ...PROOF_LABELS[proof]),
        broken > 0 && element("small", "bad", `${number(broken)} broken`),
        fixed > 0 && element("small", "good", `${number(fixed)} fixed`)
      ]),
      pair("who", run.agent ?? "", run.model),
      run.cost ? pair("cost", amount, caveats.join()) : pair("cost", "", outcome === "edited" ? null : "cost unknown"),
      time === null ? pair("when", "", "no date") : pair("when", fullDate.format(time), clockTime.format(time))
    ]);
  }
  function failureNotice(what, error) {
    const remedy = "Use a current browser, or write the page again.";
    return element("p", "empty", `${what} could not be unpacked (${String(error)}). ${remedy}`);
  }
  function costSection({ cost }) {
    if (!cost) return section("Cost", [line("plain", "unknown")]);
    const { usd, earlierUsd, isEstimate } = cost;
    const earlier = `Its session had cost ${dollars(usd + earlierUsd)} by then. The other ${dollars(earlierUsd)} belongs to earlier runs.`;
    return section("Cost", [
      line("plain", `${dollars(usd)} for this run, ${isEstimate ? "estimated" : "as reported"}`),
      earlierUsd > 0 && line("plain", earlier)
    ]);
  }
  async function fillBody(body, run) {
    try {
      const details = await loadDetails(run);
      if (!details) throw new Error("it is missing");
      const context = run.outcome === "edited" ? [] : details.context.toSpliced(1, 0, ...costSection(run));
      fill(body, [drawSections("findings", details.findings), drawSections("context", context)]);
    } catch (error) {
      fill(body, [failureNotice("This run", error)]);
      return;
    }
    if (run.outcome === "edited" || index.runs.length === 1) return;
    const link = element("a", "permalink", `Link to run ${run.id}`);
    link.href = `#${encodeURIComponent(run.id)}`;
    body.lastElementChild?.append(link);
  }
  function drawRun(run) {
    const [summary, body] = [summaryOf(run), element("div", "body")];
    const node = element("details", "run", [summary, body]);
    node.dataset.id = visible(run.id);
    let filling;
    const fillOnce = () => filling ??= fillBody(body, run);
    node.addEventListener("toggle", () => void fillOnce());
    node.addEventListener("keydown", ({ key }) => {
      if (key !== "Escape") return;
      node.open = false;
      summary.focus();
    });
    const open = () => {
      node.open = true;
      return fillOnce();
    };
    return { node, open };
  }
  var LONGEST_ID = 64;
  function linkNotice(link) {
    if (!link) return null;
    const [first2, ...others] = linkedRuns(index.runs, link);
    const id = element("code", "", link.slice(0, LONGEST_ID));
    const notice = (before, ...after) => element("p", "link-notice", [before, id, after]);
    if (first2?.outcome === "edited") {
      return notice("The receipt ", " was edited after it was sealed, so it proves nothing.");
    }
    if (others.length > 0) {
      return notice(`${counted(others.length + 1, "run")} have an id that starts with `, ".");
    }
    if (first2) return null;
    const unread = index.unreadable.find(({ name }) => name.startsWith(link));
    return unread ? notice("The receipt ", " could not be read: ", ...prose(unread.problem)) : notice(
      "No run on this page has the id ",
      ". Its receipt may be newer than the page, or gone."
    );
  }
  var ROWS_AT_A_TIME = 50;
  function runList(runs, selection) {
    const [status, rows, notice] = [element("span", "note"), element("div", "rows"), element("div")];
    const results = element("div", "results", [notice, rows]);
    notice.setAttribute("role", "alert");
    status.setAttribute("role", "status");
    moveWithKeys(rows, ".run > summary", ["ArrowUp", "ArrowDown"]);
    let found = [];
    const kept = /* @__PURE__ */ new Map();
    let arrival;
    followHistory(selection, () => arrival = { place: savedPlace() });
    trackPlace(() => !arrival);
    const addRows = (count = ROWS_AT_A_TIME) => {
      const start = rows.children.length;
      const added = found.slice(start, start + count).map((run) => {
        if (selection.filters.link) return drawRun(run);
        const row = kept.get(run) ?? drawRun(run);
        kept.set(run, row);
        return row;
      });
      rows.append(...added.map(({ node }) => node));
      const left = found.length - rows.children.length;
      more.hidden = left === 0;
      fill(more, [`Show more (${number(left)} left)`]);
      return added;
    };
    const more = button("show-more", [], () => addRows()[0]?.node.querySelector("summary")?.focus());
    async function drawFound() {
      const [{ link, search }, arrived] = [selection.filters, arrival];
      const place = arrived?.place;
      results.classList.toggle("linked", link !== "");
      fill(notice, [linkNotice(link)]);
      fill(rows, []);
      const added = addRows(Math.max(ROWS_AT_A_TIME, place?.rows ?? 0));
      if (!added[0] && !link) fill(rows, [element("p", "empty", "No run matches these filters.")]);
      const all = counted(runs.length, "receipt");
      fill(status, [found.length === runs.length ? all : `${number(found.length)} of ${all}`]);
      const isLinked = link !== "" && found.length === 1;
      const opening = added.filter(
        ({ node: { dataset } }) => isLinked || dataset.id === search || place?.open.includes(dataset.id ?? "")
      );
      await Promise.all(opening.map(({ open }) => open()));
      if (!arrived || arrived !== arrival) return;
      if (place) returnTo(place);
      else if (link) {
        added[0]?.node.querySelector("summary")?.focus({ preventScroll: true });
        results.scrollIntoView();
      }
      arrival = void 0;
    }
    watchRuns(runs, selection, {
      show(selected) {
        found = selected;
        void drawFound();
      },
      fail(error) {
        more.hidden = true;
        fill(rows, [failureNotice("The text to search", error)]);
      }
    });
    return panel("runs", "Runs", status, [toolbar(runs, selection), results, more]);
  }

  // src/report/browser/main.ts
  function themeSwitch() {
    const system = matchMedia("(prefers-color-scheme: dark)");
    let chosen;
    const apply = () => {
      const isDark = chosen ?? system.matches;
      document.documentElement.dataset.theme = isDark ? "dark" : "light";
      fill(toggle, [isDark ? "Light theme" : "Dark theme"]);
    };
    const toggle = button("chip", [], () => {
      chosen = !(chosen ?? system.matches);
      apply();
    });
    system.addEventListener("change", apply);
    apply();
    return toggle;
  }
  function masthead() {
    const written = `${fullDate.format(index.writtenAt)}, ${clockTime.format(index.writtenAt)}`;
    return element("header", "masthead", [
      element("h1", "", [element("span", "brand", "Countercheck"), " ", index.project]),
      element("p", "note", `Written ${written} by version ${index.version}`),
      themeSwitch()
    ]);
  }
  function unreadableNotice() {
    const { unreadable } = index;
    const problems = unreadable.map(({ problem }) => element("li", "", prose(problem)));
    const notice = element("details", "notice unverified", [
      element("summary", "", `${counted(unreadable.length, "file")} could not be read`),
      element("ul", "", problems)
    ]);
    notice.open = unreadable.length <= 3;
    return notice;
  }
  function noRuns() {
    const advice = "Each `countercheck verify` leaves a receipt. Run one, then `countercheck report`.";
    const content2 = [element("h2", "", "No runs yet"), element("p", "", prose(advice))];
    return element("section", "panel runs", [loneLinkNotice(), element("div", "empty", content2)]);
  }
  function allRuns(runs) {
    const selection = new Selection();
    const intact = runs.filter(({ outcome }) => outcome !== "edited");
    const list = runList(runs, selection);
    const edited = runs.length - intact.length;
    const showEdited = button("link", edited === 1 ? "Show it" : "Show them", () => {
      selection.change({ ...NO_FILTERS, outcome: "edited" });
      list.querySelector("input")?.focus();
      list.scrollIntoView();
    });
    const notice = `${counted(edited, "receipt")} ${edited === 1 ? "was" : "were"} edited after sealing, and left out of the totals, chart and records. `;
    return [
      edited > 0 && element("p", "notice edited", [notice, showEdited]),
      intact.length > 0 && totals(intact, selection),
      intact.length > 0 && element("div", "overview", [
        verdictChart(intact, selection),
        agentRecords(intact, selection)
      ]),
      list
    ];
  }
  function loneLinkNotice() {
    const notice = element("div");
    const checkLink = () => {
      fill(notice, [linkNotice(currentLink())]);
    };
    addEventListener("hashchange", checkLink);
    checkLink();
    return notice;
  }
  function onlyRun(run) {
    const { node, open } = drawRun(run);
    void open();
    return element("section", "panel runs", [
      element("h2", "unseen", "The run"),
      loneLinkNotice(),
      node
    ]);
  }
  document.title = visible(`${index.project} \xB7 Countercheck report`);
  var [first, second] = index.runs;
  var content = second ? allRuns(index.runs) : first ? onlyRun(first) : noRuns();
  var main = element("main", "", [index.unreadable.length > 0 && unreadableNotice(), content]);
  document.body.prepend(masthead(), main);
})();
