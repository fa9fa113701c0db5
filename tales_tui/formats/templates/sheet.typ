// Draws the display-neutral Sheet (core/sheet.py). Every string in it is data, never markup.
#let sheets = json(bytes(sys.inputs.sheets))
#let ink = rgb("#2a211b")
#let accent = rgb("#7b2d1e")
#let soft = rgb("#675a4e")
#let faint = rgb("#c9bba6")
#let wash = rgb("#f8f2e6")
#let pitch = 19pt

#set document(title: sheets.map(sheet => sheet.name).join(", "), date: none)
#set page(paper: sys.inputs.paper, margin: (x: 16mm, top: 15mm, bottom: 18mm))
#set text(font: "Libertinus Serif", size: 10.5pt, fill: ink, hyphenate: false, ligatures: false)
#set par(leading: 0.52em, spacing: 0.7em)
#set block(spacing: 7pt)
#show heading: it => it.body

// A word wider than its column gets places to break, so that nothing runs off the page. A show
// rule would fail at a few hundred such words, and a box for each letter takes seconds.
#let in-pieces(word, letters) = word.clusters().chunks(letters).map(array.join).join("\u{200b}")
// Chinese and Japanese break by themselves, except before a small kana or a repeat mark.
#let breaks-freely = `[\p{Han}\p{Hira}\p{Kana}--[\p{Lm}ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮｧ-ｯ]]`.text
#let long-word = regex(`[^ \t\n\p{Thai}`.text + breaks-freely + "]{12,}")
// Thai breaks between the words that typst knows, so it needs only a last resort.
#let long-thai = regex(`[^ \t\n]*\p{Thai}[^ \t\n]*`.text)
// typst breaks an address between its parts, and left alone it can be copied whole.
#let address = regex(`^\(?https?://[A-Za-z0-9!#$%&*+,./:;=?@_~'-]+\)?[.,]?$`.text)
#let long-part = regex("[A-Za-z]{30}|[0-9]{30}|[^A-Za-z0-9]{30}")
// No script piles this many marks on one letter, and placing thousands takes seconds.
#let heap-of-marks = regex(`(\p{M}{10})\p{M}+`.text)

#let loosened(part, room: 70mm) = if type(part) == str {
  let fits(word) = if address in word { long-part not in word } else {
    word.len() < 300 and measure(word).width < room
  }
  part
    .replace(heap-of-marks, heap => heap.captures.first())
    .replace(long-word, run => if fits(run.text) { run.text } else { in-pieces(run.text, 4) })
    .replace(long-thai, run => in-pieces(run.text, 24))
} else if type(part) == array {
  part.map(loosened)
} else if type(part) == dictionary {
  // A name is set larger than it is measured.
  for (key, value) in part { ((key): loosened(value, room: if key == "name" { 40mm } else { room })) }
} else {
  part
}

#let caps(string, fill: soft) = text(size: 10pt, fill: fill, smallcaps(string))
#let pencil = box(width: 1fr, stroke: (bottom: 0.5pt + faint), outset: (bottom: 2pt))

#let ruled(height) = block(width: 100%, height: height, layout(size => {
  for n in range(calc.floor(size.height / pitch)) {
    place(dy: (n + 1) * pitch - 2pt, line(length: 100%, stroke: 0.5pt + faint))
  }
}))

#let ticks(boxes) = if boxes != none {
  for n in range(boxes.total) {
    box(width: 10.5pt, height: 10.5pt, baseline: 2pt, radius: 1.5pt, stroke: 0.8pt + ink, {
      if n < boxes.marked {
        place(line(start: (18%, 18%), end: (82%, 82%), stroke: 1.2pt + accent))
        place(line(start: (18%, 82%), end: (82%, 18%), stroke: 1.2pt + accent))
      }
    })
    [ ]
  }
  h(3pt)
}

#let title(name, aside: "") = block(sticky: true, above: 14pt, below: 8pt, grid(
  columns: (auto, 1fr, auto),
  column-gutter: (7pt, if aside == "" { 0pt } else { 7pt }),
  align: horizon,
  heading(level: 2, text(size: 13pt, weight: "bold", fill: accent, smallcaps(name))),
  line(length: 100%, stroke: 0.6pt + accent),
  text(style: "italic", fill: soft, aside),
))

#let figures(rows) = grid(
  columns: (1fr,) * if rows.len() > 4 { 3 } else { rows.len() },
  gutter: 6pt,
  ..rows.map(row => {
    let value = text(size: 22pt, weight: "bold", row.value.replace("-", "−"))
    let name = text(weight: "bold", caps(row.label, fill: accent))
    block(width: 100%, inset: 7pt, radius: 4pt, fill: wash, stroke: 0.7pt + accent, breakable: false,
      if row.text == "" {
        align(center, stack(spacing: 7pt, name, box(height: 19pt, align(horizon, value))))
      } else {
        grid(columns: (33pt, 1fr), column-gutter: 3pt, align: (center + horizon, horizon),
          box(width: 100%, height: 26pt, if row.value == "" { place(bottom, line(length: 85%, stroke: 0.5pt + soft)) } else { value }),
          stack(spacing: 4pt, name, text(size: 7.8pt, fill: soft, row.text)))
      })
  }),
)

#let field(row) = {
  strong(row.label)
  h(6pt)
  ticks(row.boxes)
  if row.value == "" and row.boxes == none { pencil } else { row.value }
}

#let entry(row) = {
  strong(row.label)
  if row.tags != () { [ ] + h(2pt) + caps(row.tags.join(" · ")) }
  if row.value != "" { linebreak() + text(fill: accent, row.value) }
  if row.text != "" { linebreak() + text(size: 9.5pt, row.text) }
}

#let two-columns(cells, gap) = grid(
  columns: (1fr, 1fr), column-gutter: 16pt, row-gutter: gap, ..cells,
)

#let sums(rows) = {
  let cells(row) = (row.label, row.value.replace("-", "−"))
  set text(size: 9.5pt)
  grid(
    columns: (1fr, auto), align: (left, right), inset: (top: 2.5pt, bottom: 3.1pt), column-gutter: 8pt,
    ..rows.slice(0, -1).map(cells).flatten(),
    grid.hline(stroke: 0.5pt + ink),
    ..cells(rows.last()).map(strong),
  )
}

#let body(section, blank) = {
  let rows = section.rows
  if rows == () {
    ruled(if section.layout == "sums" { 5 * pitch } else if section.layout == "entries" { 3fr } else { 1fr })
  } else if section.layout == "figures" {
    figures(rows)
  } else if section.layout == "fields" {
    block(above: 10pt, below: 10pt, two-columns(rows.map(field), if blank { 14pt } else { 9pt }))
  } else if section.layout == "entries" {
    // Two entries side by side stay in one piece, unless either is too long for that to be safe.
    let long(row) = row.text.len() + row.value.len() > 500 or row.text.matches("\n").len() > 8
    let cells(pair) = pair.map(row => grid.cell(breakable: pair.any(long), entry(row)))
    two-columns(rows.chunks(2).map(cells).flatten(), 10pt)
  } else if section.layout == "sums" {
    sums(rows)
  } else {
    for row in rows { block(row.text) }
  }
}

#let part(section, blank) = {
  if section.title != "" { title(section.title, aside: section.aside) }
  body(section, blank)
}

#let character(sheet, minion: false) = {
  let blank = sheet.name == ""
  block(sticky: true, above: 24pt, below: 11pt, width: 100%, inset: (bottom: 8pt), stroke: (bottom: 1.6pt + accent), grid(
    columns: (1fr, auto), column-gutter: 14pt, align: bottom,
    if blank { box(height: 24pt, align(bottom, caps("Name"))) } else {
      heading(text(size: if minion or sheet.name.len() > 40 { 18pt } else { 27pt }, weight: "bold", sheet.name))
    },
    text(size: 13pt, fill: accent, smallcaps(if minion { "Minion" } else { sheet.game })),
  ))
  if blank {
    block(above: 16pt, two-columns(sheet.details.map(field), 14pt))
  } else {
    sheet.details.map(row => box(caps(row.label) + h(5pt) + row.value)).join(h(13pt) + [ ])
  }
  let sections = sheet.sections.filter(section => blank or section.rows != ())
  let added-up = sections.filter(section => section.layout == "sums")
  for section in sections {
    if section.layout != "sums" {
      part(section, blank)
    } else if section == added-up.first() {
      let short = added-up.all(sum => sum.rows.len() < 20)
      block(above: 14pt, breakable: not short, two-columns(added-up.map(sum => part(sum, blank)), 0pt))
    }
  }
  // A minion that fits on a page is not split over two.
  for minion in sheet.minions {
    let drawn = character(minion, minion: true)
    context block(above: 24pt, breakable: measure(drawn, width: 175mm).height > 200mm, drawn)
  }
}

#context for sheet in loosened(sheets) {
  let footer = context text(size: 8pt, fill: soft, {
    sheet.name
    h(1fr)
    if counter(page).final().first() > 1 { counter(page).display("1 / 1", both: true) }
  })
  page(footer: footer, {
    character(sheet)
    // Whatever is left of the last page is ruled, for pencil.
    if sheet.name != "" { block(above: 6pt, height: 1fr, ruled(100%)) }
  })
}
