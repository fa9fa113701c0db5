// Cards to cut out: 63 by 88 mm, which fits the usual sleeves, or larger for large print.
#import "sheet-parts.typ": *

#let (across, card-width, card-height) = if style.large { (2, 94mm, 128mm) } else { (3, 63mm, 88mm) }
#let margin = 2.5mm
#let padding = 3mm
#let (room-across, room-down) = (card-width, card-height).map(side => side - 2 * (margin + padding))

#let face(look, card, words, first) = {
  let kind = if first { card.tags.at(0, default: "") } else { "continued" }
  block(spacing: 0pt, caps(look, kind, fill: accent))
  let name = text(size: if card.label.len() > 50 { look.small } else { 1.35em }, weight: "bold", card.label)
  block(above: 0.7em, below: 0.7em, width: 100%, inset: (bottom: 0.5em), stroke: (bottom: 1pt + accent),
    if card.label == "" { v(2em) } else { name })
  if first and card.tags.len() > 1 { block(caps(look, card.tags.slice(1).join(" · "))) }
  if first and card.value != "" { block(text(weight: "bold", fill: accent, card.value)) }
  for paragraph in words.split("\n").filter(paragraph => paragraph != "") { block(paragraph) }
}

// What does not fit one card goes on to the next.
#let faces(look, card) = {
  let height(body) = measure(block(width: room-across, body)).height
  let marks = card.pips.map(row => block(above: 0.6em, text(size: look.small, row.label) + h(3pt) + [ ] + pips(look, row))).join()
  if height(marks) > room-down / 2 { marks = none } // the sheet has them all
  let (rest, first, found) = (card.text.clusters(), true, ())
  while first or rest != () {
    let foot = if first { marks }
    let part(n) = face(look, card, rest.slice(0, n).join(default: ""), first)
    let fits(n) = height(part(n)) + height(foot) + 0.6 * look.size <= room-down
    let count = calc.min(rest.len(), 1500)
    if not fits(count) {
      let least = if first { 0 } else { 1 }
      while count - least > 1 {
        let middle = calc.quo(least + count, 2)
        if fits(middle) { least = middle } else { count = middle }
      }
      let gap = rest.slice(0, least).rev().position(letter => letter in (" ", "\n"))
      count = if gap != none and gap < 30 { least - gap } else { least }
    }
    found.push(grid(rows: (auto, 1fr, auto), columns: 100%, row-gutter: 0.3em,
      part(count), layout(size => ruled(look, size.height - 4pt)), foot))
    (rest, first) = (rest.slice(count), false)
  }
  found
}

#let cards(look, all) = context {
  let drawn = all.map(card => faces(look, card)).flatten()
  for some in drawn.chunks(across * across) {
    page(margin: 0pt, footer: none, align(center + top, block(inset: (top: (page.height - across * card-height) / 2), grid(
      columns: (card-width,) * across, rows: card-height, inset: margin, align: left + top,
      ..some.map(body => grid.cell(
        stroke: (paint: faint, thickness: 0.5pt, dash: "dashed"),
        frame(height: 100%, fill: none, inset: padding, body),
      )),
    ))))
  }
}
