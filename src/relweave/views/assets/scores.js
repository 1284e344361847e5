// The scores of each type, and the commonest confusions. A type leads to its errors.

const MOST_CONFUSIONS = 25;

function showScores({ documents, scores, confusions }, showErrors) {
  const cell = (value, digits = 0) => html("td", { class: "number" }, value.toFixed(digits));
  const link = (kind, type, status) => (
    html("td", {}, html("button", { class: "link", click: () => showErrors(kind, type, status) }, type))
  );
  const table = (title, headings, rows) => html("div", {},
    html("h2", {}, title),
    html("table", {}, html("tr", {}, headings.map((heading) => html("th", {}, heading))), rows));

  const byType = scores.map(([criterion, f1, types]) => table(
    `${criterion}_f1 ${f1.toFixed(1)}, on ${counted(documents, "document")}`,
    ["Type", "Precision", "Recall", "F1", "Gold", "Predicted"],
    types.map(([type, row]) => html("tr", {},
      link(criterion === "entity" ? "entity" : "relation", type, "wrong"),
      [row.precision, row.recall, row.f1].map((value) => cell(value, 1)), cell(row.gold), cell(row.predicted))),
  ));
  const confused = confusions.slice(0, MOST_CONFUSIONS).map(([kind, wanted, type, count]) => (
    html("tr", {}, html("td", {}, kind), html("td", {}, wanted), link(kind, type, "mistyped"), cell(count))
  ));
  byId("errors").replaceChildren(...byType, table("Commonest confusions", ["Kind", "Gold", "Predicted", "Count"], confused));
}
