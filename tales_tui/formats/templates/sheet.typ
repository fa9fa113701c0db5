// Draws each Page of core/page.py. Every string in it is data, never markup.
#import "sheet-parts.typ": *
#import "sheet-cards.typ": cards
#import "sheet-words.typ": loosened

#let pages = json(bytes(sys.inputs.pages))
#let (portraits, attached) = json(bytes(sys.inputs.files))
#let side = 14mm
#let gutter = 16pt
#let wide = (if style.paper == "a4" { 210mm } else { 8.5in }) - 2 * side
#let narrow = (wide - gutter) / 2

#set document(title: pages.map(each => if each.name == "" { each.game } else { each.name }).join(", "), date: none)
#set page(paper: style.paper, margin: (x: side, top: 13mm, bottom: 15mm))
#set text(font: "Libertinus Serif", fill: ink, hyphenate: false, ligatures: false)
#set par(leading: 0.52em, spacing: 0.6em)
#show heading: it => it.body
#show heading: set text(size: 1em)

// One under another. A piece stays whole unless it is too tall for that to be safe.
#let column(pieces) = for piece in pieces {
  block(above: piece.gap, below: 0pt, width: 100%, breakable: piece.height > 380pt, piece.body)
}
#let height-of(pieces) = pieces.map(piece => piece.height + piece.gap).sum(default: 0pt) - if pieces == () { 0pt } else { pieces.first().gap }

// Two columns as level as can be, with lines to write on in what is left of each.
#let level(look, pieces, spare, lined) = {
  let cost(n) = {
    let inside = n < pieces.len() and pieces.at(n).at("inside", default: false)
    calc.max(height-of(pieces.slice(0, n)), height-of(pieces.slice(n))) + if inside { 2.5 * look.pitch } else { 0pt }
  }
  let cut = range(pieces.len(), 0, step: -1).sorted(key: cost).at(0, default: 0)
  let sides = (pieces.slice(0, cut), pieces.slice(cut))
  let heights = sides.map(height-of)
  let height = calc.max(..heights, heights.sum() / 2 + spare * look.pitch + if spare > 0 and pieces != () { 6pt } else { 0pt })
  let drawn(side) = {
    let lines = if lined { ruled(look, height - height-of(side)) }
    if side.len() > 1 and side.last().at("framed", default: false) {
      column(side.slice(0, -1)) + lines + column(side.slice(-1))
    } else { column(side) + lines }
  }
  block(above: 0.75em, below: 0pt, grid(columns: (1fr, 1fr), column-gutter: gutter, ..sides.map(drawn)))
}

// A long list is levelled a stretch at a time, and what is taller than a column takes the width.
#let flow(look, pieces, spare: 0, lined: false, tall: 380pt) = context {
  let width = if style.large { wide } else { narrow }
  let pieces = pieces.map(piece => piece + (height: measure(block(width: width, piece.body)).height))
  if style.large {
    column(pieces)
    for _ in range(spare) { ruled(look, look.pitch) }
    return
  }
  let (stretch, height) = ((), 0pt)
  for piece in pieces {
    let full = height > if piece.at("inside", default: false) { 2400pt } else { 1000pt }
    if stretch != () and (full or piece.height > tall) {
      level(look, stretch, 0, false)
      (stretch, height) = ((), 0pt)
    }
    if piece.height > tall { column((piece,)) } else {
      stretch.push(piece)
      height += piece.height + piece.gap
    }
  }
  if stretch != () or spare > 0 { level(look, stretch, spare, lined) }
}

// Parts that share two columns: each title stays with its first piece, and its lines with its last.
#let shared(look, parts, minions) = for part in parts {
  let found = if part.layout == "minions" { minions.map(body => (body: body, gap: 7pt)) } else { pieces(look, part) }
  if found == () { found = ((body: none, gap: 0pt),) }
  if part.spare > 0 { found.last().body += ruled(look, part.spare * look.pitch) }
  let (first, ..rest) = found
  let framed = part.layout == "steps"
  if not framed { first.body = title(look, part.title, aside: part.aside) + block(above: first.gap, width: 100%, first.body) }
  (first + (gap: 1.15 * look.size, framed: framed), ..rest.map(piece => piece + (inside: true)))
}

#let details(look, lines) = if lines.any(line => line.write) {
  block(above: 1.4em, grid(columns: (1fr,) * lines.len(), column-gutter: 10pt, ..lines.map(line => caps(look, line.label) + h(5pt) + pencil)))
} else if lines != () {
  block(lines.map(line => box(caps(look, line.label) + [~] + h(2pt) + linked(line.value))).join(h(0.9em) + [ ]))
}

#let minion(look, page) = frame(fill: none, {
  heading(level: 3, text(size: 1.25em, weight: "bold", page.name))
  block(above: 0.6em, text(size: look.small, details(look, page.details)))
  for part in page.bands.flatten() {
    if part.layout == "figures" {
      block(above: 0.7em, width: 100%, fill: wash, radius: 3pt, inset: 5pt,
        part.lines.map(line => caps(look, line.label, fill: accent) + [~] + strong(minus(line.value))).join(h(1fr)))
    } else if part.layout == "entries" {
      for line in part.lines { block(above: 0.7em, entry(look, line, run-in: true)) }
    } else {
      if part.layout == "sums" { block(above: 0.9em, sticky: true, strong(part.title)) }
      for piece in pieces(look, part) { block(above: 0.6em, width: 100%, piece.body) }
    }
  }
})

#let head(look, page, stats) = {
  let long = page.name.clusters().len() > 26
  let name = block(below: 0.8em, width: 100%, inset: (bottom: 7pt), stroke: (bottom: 1.6pt + accent), grid(
    columns: (1fr, auto), column-gutter: 14pt, align: bottom,
    if page.name == "" { box(height: 24pt, align(bottom, caps(look, "Name"))) } else {
      heading(text(size: if long { 19pt } else if style.large { 32pt } else { 28pt }, weight: "bold", page.name))
    },
    text(size: calc.max(13pt, look.size), fill: accent, if style.large or look.young { page.game } else { smallcaps(page.game) }),
  )) + details(look, page.details)
  let picture(..size) = image(bytes(portraits.at(look.number - 1)), format: "jpg", alt: page.name, fit: "contain", ..size)
  let numbers(across) = if stats != none { block(above: 0.8em, figures(look, stats.lines, across: across)) }
  if look.young {
    let height = if style.large { 150pt } else { 163pt }
    let drawing = frame(height: height, fill: none, inset: 4pt, if page.portrait { picture(width: 100%, height: 100%) } else {
      align(center + bottom, pad(3pt, text(size: look.small, style: "italic", fill: soft, "Draw your hero")))
    })
    name
    if style.large { block(above: 0.8em, drawing) + numbers(2) } else {
      block(above: 0.7em, grid(columns: (52mm, 1fr), column-gutter: 6pt, drawing, numbers(2)))
    }
  } else if page.portrait {
    let framed = context {
      let size = measure(picture(height: 35mm))
      block(radius: 4pt, clip: true, stroke: 0.7pt + accent, if size.width > 42mm { picture(width: 42mm) } else { picture(height: 35mm) })
    }
    grid(columns: (1fr, auto), column-gutter: 10pt, align: bottom, name + if not style.large { numbers(6) }, framed)
    if style.large { numbers(4) }
  } else {
    name + numbers(if style.large { 4 } else { 6 })
  }
}

#let character(look, page) = {
  let bands = page.bands
  let first = bands.flatten().at(0, default: none)
  let stats = if first != none and first.layout == "figures" and first.title == "" { bands.remove(0).first() }
  head(look, page, stats)
  let heading-for(name, aside: "") = if name != "" { block(above: 1.15em, below: 0pt, sticky: true, title(look, name, aside: aside)) }
  for band in bands {
    if band.first().layout == "minions" and not band.first().half {
      heading-for(band.first().title)
      flow(look, page.minions.map(each => (body: minion(look, each), gap: 7pt)), lined: true)
    } else if band.first().half {
      v(0.4em)
      flow(look, shared(look, band, page.minions.map(each => minion(look, each))), lined: not band.first().working)
    } else {
      let part = band.first()
      if part.layout != "steps" { heading-for(part.title, aside: part.aside) }
      if part.layout in ("entries", "fields") and (part.lines.len() > 1 or part.spare > 0) {
        flow(look, pieces(look, part), spare: part.spare, lined: part.spare > 0, tall: 240pt)
      } else {
        for piece in pieces(look, part) { block(above: piece.gap, below: 0pt, piece.body) }
      }
    }
  }
  // Whatever is left of the last page is ruled, for pencil.
  let titled = bands.flatten().any(part => part.title == "Notes")
  block(height: 1fr, spacing: 0pt, layout(size => if titled { ruled(look, size.height - calc.rem(size.height.pt(), look.pitch.pt()) * 1pt) } else {
    let lines = calc.floor((size.height - 2.4 * look.size) / look.pitch)
    if lines > 0 { v(1.15em) + title(look, "Notes") + ruled(look, lines * look.pitch) }
  }))
}

#for (n, each) in pages.enumerate() {
  let look = look-of(each, n + 1)
  set text(size: look.size)
  context {
    let each = loosened(each)
    // Each character's pages are counted apart, since each goes to its own player.
    let end = label("end-" + str(n))
    let footer = context {
      let last = counter(page).at(end).first()
      if last > 1 { text(size: look.small, fill: soft, [#each.name #h(1fr) #counter(page).display() / #last]) }
    }
    page(footer: footer, {
      counter(page).update(1)
      if n == 0 { for (name, content) in attached { pdf.attach(name, bytes(content), relationship: "source") } }
      character(look, each)
      [#metadata(none)#end]
    })
    if each.cards != () { cards(look, each.cards) }
  }
}
