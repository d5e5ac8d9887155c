// Lists the passages that hold every word of the query. Japanese has no spaces between its words,
// so it matches anywhere. A word in Latin letters matches from its start: "ema" is not in "remain".
const query = new URLSearchParams(location.search).get("q") ?? "";
const words = query.normalize("NFKC").match(/[\w.-]*\w|(?:(?!\w)[\p{L}\p{N}])+/gu) ?? [];
const patterns = words.map((word) => (/^\w/.test(word) ? "(?<![a-z])" : "") + word.replaceAll(".", "\\."));
const matchers = patterns.map((pattern) => new RegExp(pattern, "gi"));
const anyWord = new RegExp(`(${patterns.join("|")})`, "i");

function score({ heading, text }) {
  const count = (matcher, within) => within.match(matcher)?.length ?? 0;
  const scores = matchers.map((each) => 20 * count(each, heading) + Math.min(count(each, text), 10));
  const isTheQuery = heading.toLowerCase() === query.normalize("NFKC").trim().toLowerCase();
  return Math.min(...scores) * (isTheQuery ? 100 : 1);
}

function element(name, ...children) {
  const made = document.createElement(name);
  made.append(...children);
  return made;
}

function excerpt(text) {
  const start = Math.max(0, text.search(anyWord) - 60);
  const end = start + 180;
  const shown = (start ? "…" : "") + text.slice(start, end) + (end < text.length ? "…" : "");
  return shown.split(anyWord).map((part, index) => (index % 2 ? element("mark", part) : part));
}

document.querySelector("[name=q]").value = query;
if (words.length) {
  const found = passages.filter(score).sort((a, b) => score(b) - score(a));
  const count = document.getElementById("count");
  count.textContent = found.length ? count.dataset.found.replace("{count}", found.length) : count.dataset.none;
  for (const { address, page, heading, text } of found) {
    const link = Object.assign(element("a", heading), { href: address });
    const place = page === heading ? "" : element("small", page);
    document.getElementById("results").append(element("dt", link, " ", place), element("dd", ...excerpt(text)));
  }
}
