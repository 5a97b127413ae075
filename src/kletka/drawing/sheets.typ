// Draws the pages that pagination.py has planned. Lengths in `data` are in millimetres.

#let (width, height) = data.paper.map(side => side * 1mm)
#let gap = data.gap * 1mm
#let grey = if data.press { black } else { luma(85) }
// Large print has no small type.
#let small(share) = if data.large { 1em } else { share * 1em }

#set document(title: data.title) if data.title != ""
#set text(lang: data.language, size: data.points * 1pt)
#set block(spacing: 0pt)
#set page(width: width, height: height)
#show heading: it => block(text(size: 1.5em / 1.4, weight: "bold", it.body))

#let caption(item) = {
  set par(leading: 0.5em)
  if item.number > 0 { strong(str(item.number)) + h(0.7em) }
  if item.question != "" { text(size: small(0.92), item.question) } else {
    let breakable = item.caption.replace(regex("\\S{25,}"), word => word.text.clusters().join("\u{200b}"))
    text(fill: grey, size: small(0.92), breakable)
  }
}

#let code-room(item) = if item.qr == none { (0mm, 0mm) } else { (item.qr.side * 1mm, 2.5mm) }

// The largest picture that fits its place under so tall a caption, with the QR code above it or beside it.
#let fit(item, room, line) = {
  let (code, clear) = code-room(item)
  let notes = if item.notes != "" {
    block(inset: (top: 2mm), par(leading: 0.45em, text(size: small(0.82), item.notes)))
  }
  if item.blanks != "" { notes = block(width: 100%, inset: (top: 7mm), align(center, item.blanks)) }
  let sides(span) = {
    let line = line + 2.5mm
    let height = room.height - measure(notes, width: span).height
    (
      calc.min(room.width, (height - calc.max(line, code + clear)) * item.aspect),
      calc.min(room.width - code - clear, (height - line) * item.aspect),
    )
  }
  // Notes are about as wide as their picture, unless that would make a narrow column of them.
  let (under, beside) = sides(room.width)
  let span = if under >= beside { under } else { beside + code + clear }
  if span < 0.7 * room.width and measure(notes, width: span).height > 12mm { span = room.width }
  if item.question != "" { span = room.width }
  let (under, beside) = sides(span)
  (under: under, beside: beside, side: calc.max(under, beside), span: span, notes: notes)
}

// The room that a caption needs. A long one wraps to less than its picture's width, since it makes the picture smaller.
#let caption-room(item, room) = {
  let (natural, code) = (measure(caption(item)), code-room(item).sum())
  let width = room.width - code
  if item.question == "" {
    let place = fit(item, room, natural.height)
    // Above notes the code stays over its picture.
    let most = place.side - if place.notes != none and place.under >= place.beside { code } else { 0mm }
    width = calc.min(width, if natural.width <= most { natural.width + 0.1mm } else { calc.max(20mm, 0.85 * most) })
  }
  let height = measure(caption(item), width: width).height
  // A label that no place could hold must leave the pictures something.
  (height: if item.question == "" { calc.min(height, room.height / 2) } else { height }, width: width)
}

#let task(item, room, head, place, side) = {
  let (code, clear) = code-room(item)
  let (under, beside, span, notes) = place
  let qr = if item.qr != none { picture(item.qr.svg, width: code) }
  let drawn(side) = picture(item.svg, width: if item.widest == none { side } else { calc.min(side, item.widest * 1mm) })
  let placed = if item.question != "" {
    block(width: room.width, stack(spacing: 2.5mm, align(left, caption(item)), align(center, drawn(under))))
  } else if under >= beside or item.qr == none {
    block(width: calc.max(side, head.width + code + clear), grid(
      columns: (1fr, code), row-gutter: 2.5mm, column-gutter: clear, align: left + bottom,
      caption(item), box(height: calc.max(head.height, code), qr),
      grid.cell(colspan: 2, drawn(side)),
    ))
  } else {
    grid(
      columns: (calc.max(side, head.width), code), row-gutter: 2.5mm, column-gutter: clear, align: left + bottom,
      caption(item), box(height: head.height), drawn(side), qr,
    )
  }
  set align(center)
  if notes == none { placed } else { block(width: span, align(left, placed + notes)) }
}

// Captioned pictures of one shape are drawn level and equally large, however long any one's label.
#let tasks(part) = layout(whole => {
  let room = (width: (whole.width + gap) / part.columns - gap, height: (whole.height + gap) / part.rows - gap)
  let among-like(values, choose) = part.items.zip(values).map(((item, own)) => {
    let like = part.items.zip(values).filter(((other, _)) => item.question + other.question == "" and other.aspect == item.aspect)
    choose(own, ..like.map(array.last))
  })
  let heads = part.items.map(item => caption-room(item, room))
  let (widths, heights) = ("width", "height").map(way => among-like(heads.map(head => head.at(way)), calc.max))
  let heads = widths.zip(heights).map(((width, height)) => (width: width, height: height))
  let places = part.items.zip(heads).map(((item, head)) => fit(item, room, head.height))
  let sides = among-like(places.map(place => place.side), calc.min)
  grid(
    columns: (room.width,) * part.columns, rows: (room.height,) * part.rows, gutter: gap,
    ..part.items.zip(heads, places, sides).map(((item, ..rest)) => task(item, room, ..rest)),
  )
})

#let name-line = {
  let blank(share) = box(width: share, line(length: 100%, stroke: 0.5pt))
  v(3mm)
  [#data.words.name #blank(3fr) #h(1em) #data.words.date #blank(1fr)]
}

#let header(sheet, part) = {
  let lines = ()
  if data.book {
    let odd = calc.odd(sheet.number)
    let running = text(fill: grey, style: "italic", if odd and part.title != "" { part.title } else { data.title })
    lines.push(grid(
      columns: (0mm, 1fr), box(height: 4mm),
      if sheet.opens and part.title != "" { heading(part.title) } else { align(if odd { right } else { left }, running) },
    ))
  } else {
    let titles = (data.title, part.title).filter(title => title != "")
    if titles != () { lines.push(text(size: 1.5em, weight: "bold", titles.join(" · "))) }
  }
  if data.name-line { lines.push(name-line) }
  // Loose sheets go to different people, so each repeats the instructions.
  if part.intro != "" and (sheet.opens or not data.book) { lines.push(part.intro) }
  if part.notes != "" { lines.push(part.notes) }
  block(width: 100%, inset: (bottom: 6mm), stack(spacing: 4mm, ..lines))
}

#let title-page(sheet) = {
  v(1fr)
  set align(center)
  text(size: calc.min(30pt, width / 14), weight: "bold", data.title)
  for words in (data.subtitle, data.volume).filter(words => words != "") {
    block(above: 9mm, text(size: 1.4em, style: "italic", words))
  }
  v(1.4fr)
  text(size: 1.4em, data.author)
  v(0.6fr)
}

#let copyright-page(sheet) = {
  v(1fr)
  for words in data.copyright { block(above: 2.5mm, text(size: small(0.9), words + " ")) }
}

// A node of Markdown, or a run of figures.
#let written(node) = {
  let (kind, parts) = (node.kind, node.children.map(written))
  // An item's first words stand beside its bullet.
  if kind == "list_item" and parts != () and node.children.first().kind == "paragraph" {
    parts.first() = node.children.first().children.map(written).join()
  }
  let body = parts.join()
  if kind == "figures" {
    let figure(each) = block(breakable: each.text.len() > 900, stack(
      spacing: 2mm, picture(each.svg, width: node.width * 1mm), align(left, text(size: small(0.92), each.text)),
    ))
    for row in node.figures.chunks(node.columns) {
      block(spacing: 5mm, grid(columns: (1fr,) * node.columns, column-gutter: gap, align: center, ..row.map(figure)))
    }
  } else if kind == "heading" {
    block(above: 1.8em, below: 0.9em, sticky: true, text(size: if node.text < "h3" { 1.25em } else { 1em }, weight: "bold", body))
  } else if kind == "table" {
    let rows = node.children.map(group => group.children).flatten()
    block(spacing: 1em, table(columns: rows.first().children.len(), ..rows.map(row => row.children.map(written)).flatten()))
  } else if kind == "paragraph" { block(spacing: 1em, par(justify: not data.large, body)) }
  else if kind == "bullet_list" { block(spacing: 1em, list(spacing: 0.8em, ..parts)) }
  else if kind == "ordered_list" { block(spacing: 1em, enum(spacing: 0.8em, start: int(node.text), ..parts)) }
  else if kind == "blockquote" { block(spacing: 1em, inset: (left: 1.5em), emph(body)) }
  else if kind in ("fence", "code_block") { block(spacing: 1em, text(size: 1.15em, raw(node.text, block: true))) }
  else if kind == "code_inline" { text(size: 1.15em, raw(node.text)) }
  else if kind in ("strong", "th") { strong(body) }
  else if kind == "em" { emph(body) }
  else if kind == "s" { strike(body) }
  else if kind == "hr" { block(spacing: 1.5em, width: 100%, align(center, line(length: 30%))) }
  else if kind == "softbreak" { " " }
  else if kind == "hardbreak" { linebreak() }
  else { [#node.text#body] }
}

#let section-pages(sheet) = {
  if sheet.title != "" { heading(sheet.title); v(6mm) }
  // The words that lead to a figure stay on its page.
  for (node, next) in sheet.blocks.zip((..sheet.blocks.slice(calc.min(1, sheet.blocks.len())), (kind: none))) {
    let leads = node.kind == "paragraph" and next.kind == "figures"
    if leads { block(spacing: 1em, sticky: true, written(node)) } else { written(node) }
  }
}

#let contents-page(sheet) = {
  heading(data.words.contents)
  for (title, number) in data.contents {
    block(above: 5mm)[#title #box(width: 1fr, repeat(gap: 0.3em)[.]) #number]
  }
}

#let tasks-page(sheet) = {
  let (part,) = sheet.parts
  header(sheet, part)
  block(height: 1fr, width: 100%, tasks(part))
}

#let answer(item, row) = stack(
  spacing: 1.8mm,
  caption(item),
  ..if item.svg != none { (picture(item.svg, width: calc.min(1, row.tallest-answer * item.aspect) * row.answer-width * 1mm),) },
  ..if item.text != "" and not row.run-on { (par(leading: 0.5em, text(size: small(0.92), item.text)),) },
)

#let answers-page(sheet) = {
  let alone = data.title == "" or (data.book and sheet.number > 1)
  if sheet.opens { heading(if alone { data.words.answers } else [#data.title · #data.words.answers]) }
  for row in sheet.parts {
    if row.opens and row.title != "" { block(above: 5mm, text(size: 1.15em, style: "italic", row.title)) }
    block(above: 4mm, breakable: false, grid(
      columns: (1fr,) * row.columns, column-gutter: gap / 2, ..row.items.map(item => answer(item, row)),
    ))
    if row.run-on {
      let words = row.items.filter(item => item.text != "").map(item => [#strong[#item.number.]~#item.text])
      block(above: 2mm, par(leading: 0.5em, text(size: small(0.82), words.join(" "))))
    }
  }
}

#let footer(number) = {
  let (inner, outer) = (text(fill: grey, size: 8pt, data.set-number), if data.book { str(number) })
  if data.book and calc.even(number) [#outer #h(1fr) #inner] else [#inner #h(1fr) #outer]
}

#let drawers = (
  title: title-page, copyright: copyright-page, contents: contents-page, blank: sheet => [], tasks: tasks-page, answers: answers-page,
)
#for sheet in data.pages {
  let odd = calc.odd(sheet.number)
  let (top, bottom, inside, outside) = data.margins
  let (near, far) = if odd { (inside, outside) } else { (outside, inside) }
  // A section is typeset alone, so typst counts its pages from 1.
  if sheet.kind == "section" {
    page(
      margin: (top: top * 1mm, bottom: bottom * 1mm, inside: near * 1mm, outside: far * 1mm),
      footer: context footer(sheet.number + here().page() - 1),
      section-pages(sheet),
    )
    continue
  }
  page(
    // Not typst's own mirroring, which would count from the start of this batch of pages.
    margin: (top: top * 1mm, bottom: bottom * 1mm, left: near * 1mm, right: far * 1mm),
    footer: if sheet.parts != () { footer(sheet.number) },
    drawers.at(sheet.kind)(sheet),
  )
}
