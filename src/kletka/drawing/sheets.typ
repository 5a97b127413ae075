// Draws the pages that sheets.py has planned. Lengths in `data` are in millimetres.

#let (width, height) = data.paper.map(side => side * 1mm)
#let gap = data.gap * 1mm
#let grey = luma(85)

#set document(title: data.title) if data.title != ""
#set text(lang: data.language, size: if width < 170mm { 10pt } else { 11pt })
#set block(spacing: 0pt)
#set page(
  width: width,
  height: height,
  margin: data.margins.pairs().map(((edge, size)) => (edge, size * 1mm)).to-dict(),
  footer: if data.book {
    context align(if calc.odd(counter(page).get().first()) { right } else { left }, counter(page).display())
  },
)
#show heading: it => block(text(size: 1.5em / 1.4, weight: "bold", it.body))

#let caption(item) = {
  strong(str(item.number))
  h(0.7em)
  text(fill: grey, size: 0.92em, item.caption)
}

// The largest picture that fits its place, with the QR code above it or beside it, whichever costs less.
#let task(item) = layout(room => {
  let code = if item.qr == none { 0mm } else { item.qr.side * 1mm }
  let clear = if item.qr == none { 0mm } else { 2.5mm }
  let line = measure(caption(item), width: room.width - code - clear).height + 2.5mm
  let under = calc.min(room.width, (room.height - calc.max(line, code + clear)) * item.aspect)
  let beside = calc.min(room.width - code - clear, (room.height - line) * item.aspect)
  let qr = if item.qr != none { picture(item.qr.svg, width: code) }
  let drawn(side) = picture(item.svg, width: side)
  set align(center)
  if under >= beside {
    block(width: calc.max(under, calc.min(room.width, measure(caption(item)).width + code + clear)), grid(
      columns: (1fr, code), row-gutter: 2.5mm, column-gutter: clear, align: left + bottom,
      caption(item), qr,
      grid.cell(colspan: 2, drawn(under)),
    ))
  } else {
    grid(
      columns: (beside, code), row-gutter: 2.5mm, column-gutter: clear, align: left + bottom,
      caption(item), none, drawn(beside), qr,
    )
  }
})

#let name-line = {
  let blank(share) = box(width: share, line(length: 100%, stroke: 0.5pt))
  v(3mm)
  [#data.words.name #blank(3fr) #h(1em) #data.words.date #blank(1fr)]
}

#let header(sheet) = {
  let parts = ()
  if data.book {
    parts.push(block(width: 100%, height: 4mm, if sheet.opens and sheet.chapter != "" { heading(sheet.chapter) } else {
      set text(fill: grey, style: "italic")
      let odd = calc.odd(sheet.number)
      align(if odd { right } else { left }, if odd and sheet.chapter != "" { sheet.chapter } else { data.title })
    }))
  } else {
    let titles = (data.title, sheet.chapter).filter(title => title != "")
    if titles != () { parts.push(text(size: 1.5em, weight: "bold", titles.join(" · "))) }
  }
  if data.name-line { parts.push(name-line) }
  if sheet.intro != "" { parts.push(sheet.intro) }
  block(width: 100%, inset: (bottom: 6mm), stack(spacing: 4mm, ..parts))
}

#if data.front {
  page(footer: none, {
    v(1fr)
    align(center, text(size: calc.min(30pt, width / 14), weight: "bold", data.title))
    v(2fr)
  })
  page(footer: none, {
    heading(data.words.contents)
    for (title, number) in data.contents {
      block(above: 5mm)[#title #box(width: 1fr, repeat(gap: 0.3em)[.]) #number]
    }
  })
}

#for sheet in data.pages {
  page({
    counter(page).update(sheet.number)
    header(sheet)
    block(height: 1fr, grid(
      columns: (1fr,) * sheet.columns, rows: (1fr,) * sheet.rows, gutter: gap,
      ..sheet.items.map(task),
    ))
  })
}

#if data.answers != () {
  counter(page).update(data.answers-page)
  heading(if data.front or data.title == "" { data.words.answers } else [#data.title · #data.words.answers])
  for part in data.answers {
    if part.title != "" { block(above: 6mm, sticky: true, text(size: 1.15em, style: "italic", part.title)) }
    let answer(item) = block(breakable: false, stack(
      spacing: 1.8mm,
      caption(item),
      ..if item.svg != none { (picture(item.svg, width: calc.min(1, 1.3 * item.aspect) * 100%),) },
      ..if item.text != "" { (text(size: 0.92em, item.text),) },
    ))
    block(above: 4mm, grid(
      columns: (1fr,) * part.columns, column-gutter: gap / 2, row-gutter: 4mm,
      ..part.items.map(answer),
    ))
  }
}
