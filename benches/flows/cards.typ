// The card of card.svg, nine to an A4 page. Unlike that one, it never shrinks or checks its text.
#set page(width: 210mm, height: 297mm, margin: 0mm)
#set text(font: "Alegreya", size: 3.1mm, top-edge: 0.87em, bottom-edge: -0.38em)
#set par(leading: 0mm, spacing: 2mm)
#set block(spacing: 2mm)
#let coin = circle(radius: 1.5mm, fill: rgb("#2b2118"))

#let face(row) = {
  let tint = rgb(row.tint)
  let banner = block(inset: (x: 1.5mm, y: 0.5mm), radius: 1.5mm, fill: rgb("#e9b949"), text(size: 4mm, row.name))
  place(rect(width: 63.5mm, height: 88.9mm, fill: tint))
  place(dx: 4mm, dy: 4mm, rect(width: 55.5mm, height: 80.9mm, radius: 3mm, fill: rgb("#fbf6ea")))
  place(dx: 7mm, dy: 7mm, block(width: 49.5mm, height: 74.9mm, {
    align(horizon, stack(dir: ltr, spacing: 0.5mm, banner, 1fr, ..(coin,) * int(row.coins)))
    block(width: 100%, height: 1fr, fill: tint)
    par(row.text)
    if row.flavour != "" {
      block(width: 100%, height: 0.3mm, fill: black)
      par(text(size: 2.8mm, row.flavour))
    }
  }))
}

#for nine in csv("cards.csv", row-type: dictionary).chunks(9) {
  page(for (n, row) in nine.enumerate() {
    let (dx, dy) = (9.75mm + calc.rem(n, 3) * 63.5mm, 15.15mm + calc.quo(n, 3) * 88.9mm)
    place(dx: dx, dy: dy, block(width: 63.5mm, height: 88.9mm, face(row)))
  })
}
