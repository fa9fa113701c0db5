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

// A word that is a web address leads there, however it was broken.
#let links = json(bytes(sys.inputs.links))
#let linked(string) = if links == (:) { string } else {
  let done = 0
  for word in string.matches(regex(`\S*[./]\S*`.text)) {
    let target = links.at(word.text.replace("\u{200b}", ""), default: none)
    if target != none {
      [#string.slice(done, word.start)#link(target, word.text)]
      done = word.end
    }
  }
  [#string.slice(done)]
}

#let loosened(part, room: 60mm) = if type(part) == str {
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
  // A name is set larger than it is measured, and a card is narrow.
  let rooms = (name: 40mm, cards: 36mm)
  for (key, value) in part {
    ((key): if key in ("key", "tip") { value } else { loosened(value, room: rooms.at(key, default: room)) })
  }
} else {
  part
}
