// The card of card.svg, nine to an A4 page. `place` is Typst's quickest way to lay them out.
#set page(width: 210mm, height: 297mm, margin: 0mm)
#set text(font: "Alegreya", size: 3.1mm)
#let ornament = if read("ornament-whole.svg") != "" { image("ornament-whole.svg", width: 63.5mm) }

#let face(row) = {
  let (tint, tide) = (rgb(row.tint), float(row.tide) * 1mm)
  place(rect(width: 63.5mm, height: 88.9mm, fill: tint))
  if ornament != none { place(ornament) }
  place(dx: 4mm, dy: 4mm, rect(width: 55.5mm, height: 80.9mm, radius: 3mm, fill: rgb("#fbf6ea")))
  place(dx: 39mm, dy: 20mm, circle(radius: 5mm, fill: rgb("#e9b949")))
  place(dx: 7mm, dy: 50mm - tide, rect(width: 49.5mm, height: tide, fill: tint))
  place(polygon(fill: rgb("#2b2118"), (18mm, 38mm), (44mm, 38mm), (39mm, 45mm), (23mm, 45mm)))
  if row.photo != "" { place(dx: 7mm, dy: 16mm, image(row.photo, width: 49.5mm)) }
  place(dx: 7mm, dy: 9mm, text(size: 4.4mm, row.name))
  place(right, dx: -7mm, dy: 9mm, text(size: 4.4mm, row.price))
  place(dx: 7mm, dy: 54mm, block(width: 49.5mm, row.text))
}

#for nine in csv("cards.csv", row-type: dictionary).chunks(9) {
  page(for (n, row) in nine.enumerate() {
    let (dx, dy) = (9.75mm + calc.rem(n, 3) * 63.5mm, 15.15mm + calc.quo(n, 3) * 88.9mm)
    place(dx: dx, dy: dy, block(width: 63.5mm, height: 88.9mm, face(row)))
  })
}
