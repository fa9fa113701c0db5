// The pieces of a page. Sizes are in em, so that they follow a child's or a large-print page.
#import "sheet-words.typ": linked
#let style = json(bytes(sys.inputs.style))
#let ink = rgb("#2a211b")
#let accent = rgb("#7b2d1e")
#let soft = if style.large { ink } else { rgb("#675a4e") }
#let faint = if style.large { rgb("#8d7f6c") } else { rgb("#c2b39c") }
#let wash = rgb("#f8f2e6")
#let rule = 0.5pt + faint

// What differs between the looks. `number` is the character's place in the PDF.
#let look-of(page, number) = (
  number: number,
  young: page.young,
  size: if style.large { 18pt } else if page.young { 13pt } else { 10.5pt },
  small: if style.large { 16pt } else if page.young { 12pt } else { 9.3pt },
  pip: if style.large { 24pt } else if page.young { 17pt } else { 11.5pt },
  pitch: if style.large { 30pt } else if page.young { 21pt } else { 18pt },
)

#let caps(look, string, fill: soft) = if look.young or style.large {
  text(size: look.small, fill: fill, string)
} else { text(size: 9.8pt, fill: fill, smallcaps(string)) }
#let minus(string) = string.replace("-", "−")
#let pencil = box(width: 1fr, stroke: (bottom: rule), outset: (bottom: 2.5pt))

// Counted from the bottom, so that lines in columns side by side are level.
#let ruled(look, height) = {
  let count = calc.floor(height / look.pitch + 0.15)
  for n in range(count) {
    let room = if n == 0 { height - (count - 1) * look.pitch } else { look.pitch }
    block(width: 100%, height: room, spacing: 0pt, breakable: false, stroke: (bottom: rule))
  }
}

#let outline-of(shape, size) = {
  let points(step) = step.chunks(2).map(((x, y)) => (x * size / 20, y * size / 20))
  let (start, ..steps) = style.shapes.at(shape).map(points)
  let drawn = steps.map(step => if step.len() == 1 { curve.line(..step) } else { curve.cubic(..step) })
  curve(stroke: (paint: ink, thickness: 0.75pt, join: "round"), curve.move(..start), ..drawn, curve.close(mode: "straight"))
}

// pdf_forms.py makes a checkbox of each link, and draws its mark.
#let pips(look, row) = {
  let size = look.pip * if row.shape in ("heart", "speck") { 1.3 } else { 1 }
  let shape = outline-of(row.shape, size)
  let pip(n) = {
    let address = ("tick", row.shape, str(int(n < row.marked)), str(look.number), row.key, row.tip, str(n + 1)).join(":")
    box({ place(shape); link(address, box(width: size, height: size)) })
  }
  // In fives, which are quick to count.
  let five(some) = box(baseline: size / 2 - 0.3em, stack(dir: ltr, spacing: 1.5pt, ..some.map(pip)))
  range(row.total).chunks(5).map(five).join(h(1.5pt) + [ ])
}
#let all-pips(look, rows) = rows.map(row => {
  pips(look, row)
  if row.label != "" { [~] + row.label }
}).join(h(0.5em) + [ ])

#let title(look, name, aside: "") = {
  let name = text(size: 1.2em, weight: "bold", fill: accent, if look.young or style.large { name } else { smallcaps(name) })
  block(sticky: true, spacing: 0pt, inset: (bottom: 0.2em), grid(
    columns: (auto, 1fr, auto),
    column-gutter: (6pt, if aside == "" { 0pt } else { 6pt }),
    align: horizon,
    heading(level: 2, name),
    line(length: 100%, stroke: 0.6pt + accent),
    text(size: look.small, style: "italic", fill: soft, aside),
  ))
}

#let tags(look, line) = if line.tags != () { [ ] + h(2pt) + caps(look, line.tags.join(" · ")) }
#let small(look, string, fill: ink) = block(above: 0.45em, text(size: look.small, fill: fill, par(leading: 0.45em, linked(string))))

#let field(look, line) = {
  let marks = all-pips(look, line.pips)
  if line.label == "" and line.pips == () {
    return text(size: look.small, line.text)
  } else if line.label == "" {
    par(leading: 3pt, if line.write { pencil + h(6pt) } + marks)
  } else if look.young and line.pips != () and not style.large and line.pips.first().total > 5 {
    grid(columns: (3.3em, 1fr), align: horizon, strong(line.label), marks)
  } else {
    if line.write { v(0.15em) }
    strong(line.label) + tags(look, line)
    if line.pips != () { h(4pt) + [ ] + marks }
    if line.value != "" { h(4pt) + [ ] + linked(line.value) }
    if line.write { h(5pt) + box(width: 3em, stroke: (bottom: rule), outset: (bottom: 2.5pt)) + sym.wj + pencil }
  }
  if line.text != "" { small(look, line.text, fill: if look.young { ink } else { soft }) }
}

#let roll(look, line) = if line.write {
  block(inset: (top: 0.55em), pencil + h(6pt) + line.value + h(4pt) + box(width: 2em, stroke: (bottom: rule), outset: (bottom: 2.5pt)))
} else {
  grid(
    columns: (1fr, auto), column-gutter: 6pt, align: bottom,
    strong(line.label) + tags(look, line) + h(4pt) + box(width: 1fr, text(fill: faint, repeat(gap: 2pt)[.])),
    text(weight: "bold", fill: accent, line.value),
  )
}

#let entry(look, line, run-in: false) = {
  strong(line.label) + tags(look, line)
  if line.value != "" { h(3pt) + [ ] + text(fill: accent, line.value) }
  if line.text == "" { return }
  if run-in { h(3pt) + [ ] + text(size: look.small, linked(line.text)) } else { small(look, line.text) }
}

#let frame(body, fill: wash, ..more) = block(
  width: 100%, spacing: 0pt, inset: 7pt, radius: 4pt, fill: fill, stroke: 0.7pt + accent, ..more, body,
)

#let steps(look, part) = frame(breakable: false, {
  let name = text(weight: "bold", fill: accent, if look.young or style.large { part.title } else { smallcaps(part.title) })
  let lines = grid(
    columns: (auto, 1fr), column-gutter: 0.5em, row-gutter: 0.55em,
    ..part.lines.enumerate().map(((n, line)) => (text(weight: "bold", fill: accent, str(n + 1)), line.text)).flatten(),
  )
  if look.young and not style.large {
    grid(columns: (52mm - 1pt, 1fr), align: (center + horizon, left), text(size: 1.5em, name), lines)
  } else {
    name + block(above: 0.6em, text(size: look.small, lines))
  }
})

#let sums(look, lines) = {
  let cells(line) = (line.label, minus(line.value))
  set text(size: look.small)
  grid(
    columns: (1fr, auto), align: (left, right), inset: (y: 0.28em), column-gutter: 8pt,
    ..lines.slice(0, -1).map(cells).flatten(),
    grid.hline(stroke: 0.5pt + ink),
    ..cells(lines.last()).map(strong),
  )
}

#let figure-of(look, line) = {
  let value = text(size: 2.1em, weight: "bold", minus(line.value))
  let name = text(weight: "bold", fill: accent, if look.young or style.large { line.label } else { smallcaps(line.label) })
  if line.text != "" {
    if line.value == "" { value = box(width: 2.3em, height: 2.3em, radius: 4pt, fill: white, stroke: rule) }
    frame(height: if style.large { 84pt } else { 51pt }, inset: 5pt, align(horizon, grid(
      columns: (2.6em, 1fr), column-gutter: 4pt, align: (center + horizon, horizon),
      value, name + small(look, line.text),
    )))
  } else if line.write {
    frame(height: 4.4em, fill: none, align(center + top, name + small(look, line.value, fill: soft)))
  } else {
    frame(height: 4.4em, align(center + top, name + block(above: 0.75em, value)))
  }
}

#let figures(look, lines, across: 6) = grid(
  columns: (1fr,) * calc.min(lines.len(), across), gutter: 5pt,
  ..lines.map(line => figure-of(look, line)),
)

// A part as pieces that a column may end between.
#let pieces(look, part) = {
  let each(draw, gap) = part.lines.map(line => (body: draw(look, line), gap: gap * look.size))
  let whole(body) = ((body: body, gap: 0.6 * look.size),)
  if part.lines == () { () }
  else if part.layout == "fields" { each(field, if look.young { 0.55 } else { 0.7 }) }
  else if part.layout == "rolls" { each(roll, 0.75) }
  else if part.layout == "entries" { each(entry.with(run-in: look.young), if look.young { 0.65 } else { 0.85 }) }
  else if part.layout == "steps" { whole(steps(look, part)) }
  else if part.layout == "sums" { whole(sums(look, part.lines)) }
  else if part.layout == "figures" { whole(figures(look, part.lines)) }
  else { each((look, line) => linked(line.text), 0.7) }
}
