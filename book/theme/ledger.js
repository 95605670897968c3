// Highlights the book's `ledger` and `play` fences. A test keeps these words in step with the table of forms.
(() => {
  const KEYWORDS = `
    abilities ability absorb act activate actor actors add after again alive all allegiance allies allow ally also
    always amount and answer any anyone anywhere apply archetype archetypes as at aura auto base beat before blocks bot by can
    cannot cap carried catalog chaining channel charges choose command cone convert cooldown cooldowns copy cost
    counts create credited damage deal death deaths default delay destroy dies distinct do done drawn draws drift
    dropped each effect effects else end ends enemies enemy every exact except expect expire extend extends fact fall
    falls fan fault find flies flight flights for force fraction free from full gain give given gives global going
    gone grants halt has having heal highest homing if in into item keep keeping keeps kept lacks largest lasts let
    line link longest looking lose lowest make mark marks max maximizing measure meets meta min missing most move nearest no not nothing
    number of oldest on once one open or order other others over pace package patch pauses per pierce pile place play
    point pool prevent prevents property radius raise raising random range rate refreshes refused remove removes
    renamed repeat repeating replace replay report request requires reset restarts returning revive room row save scale seed
    separate set settle setup share shared shuffle sight signed speed stacks stages start stat steps stop stream
    strongest summons sums table tag tagged tags take tally template through tick ties time to together top toward
    try turn types unless until up use using value var wait when where while whole width windup with within x`;
  const FUNCTIONS = `
    abs alive base beat busy ceil chance choosing clamp cooldown count distance fact floor has if index kept left max
    min mod now paid pick point pow previous random roll round seen spots sqrt stacks sum toward value`;
  const SUBJECTS = `holder source credit target self event world it`;
  const CONSTANTS = `none true false`;

  const either = (words) => words.trim().split(/\s+/).join("|");
  const letter = "A-Za-z_\\u00c0-\\uffff";
  const rest = `[0-9${letter}]*`;
  const word = (className, words) => ({ className, begin: `(?:${either(words)})(?![0-9${letter}])` });

  hljs.registerLanguage("ledger", () => ({
    name: "Ledger",
    aliases: ["play"],
    contains: [
      { className: "string", begin: /".*"/ },
      { begin: /^[ \t]*(?=catalog |patch |replay )/, end: /$/, keywords: "catalog patch replay" },
      { className: "comment", begin: /(?:from [a-z]+:|#|\/\/).*/ },
      { className: "keyword", begin: /^[ \t]*(?:event|target)(?= )/ },
      { className: "number", begin: /[0-9]+(?:\.[0-9]+)?(?:ms|s|t|%)?/ },
      { className: "built_in", begin: `(?:${either(FUNCTIONS)})(?=\\()` },
      word("variable", SUBJECTS),
      word("literal", CONSTANTS),
      word("keyword", KEYWORDS),
      // Any other name is taken whole, so that no keyword is found inside it or after its dot.
      { begin: `\\.?[${letter}]${rest}` },
    ],
  }));

  // mdBook has been over the page already, before it knew the language.
  for (const code of document.querySelectorAll("code.language-ledger, code.language-play")) {
    code.innerHTML = hljs.highlight("ledger", code.textContent, true).value;
  }
})();
