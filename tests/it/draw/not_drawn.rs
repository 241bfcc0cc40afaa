//! What will not be printed as a drawing program shows it gets a warning, and nothing else does.

use serde_json::Value;

use super::card;
use crate::support::{WorkFolder, svg};

/// A line of SVG, and words of its warning.
const WARNED: [(&str, &str); 36] = [
    (
        r#"<style>circle { fill: red !important } .a { fill: blue !important }</style><circle class="a" r="9"/>"#,
        "two `!important`",
    ),
    (
        r#"<defs><font><font-face font-family="Rune"/></font></defs><g font-family="Rune"/>"#,
        "an SVG font",
    ),
    (
        r#"<text x="9" y="20" font-weight="semibold">a</text>"#,
        "`semibold`",
    ),
    (
        r#"<meshgradient id="m"/><circle r="9" style="fill:url(#m)"/>"#,
        "a mesh gradient",
    ),
    (
        r#"<hatch id="h"><hatchpath/></hatch><circle r="9" fill="url(#h) red"/>"#,
        "a hatch",
    ),
    (
        r#"<solidcolor id="s"/><circle r="9" stroke="url(#s)"/>"#,
        "`solidcolor`",
    ),
    (
        r#"<mask id="k"/><circle r="9" fill="url(#k)"/>"#,
        "names a `mask`",
    ),
    (r#"<circle r="9" clip-path="url(#gone)"/>"#, "`gone`"),
    (
        r##"<linearGradient id="g" href="#gone"/><circle r="9" fill="url(#g)"/>"##,
        "`gone`",
    ),
    (r#"<circle r="9" clip-path="circle(40%)"/>"#, "`clip-path`"),
    (
        r#"<clipPath id="c"><g><circle r="5"/></g></clipPath><circle r="9" clip-path="url(#c)"/>"#,
        "in a `clipPath`",
    ),
    (
        r#"<circle r="9" stroke="red" style="vector-effect:non-scaling-stroke"/>"#,
        "`vector-effect`",
    ),
    (
        r#"<circle r="9" stroke="red" stroke-linejoin="arcs"/>"#,
        "`arcs`",
    ),
    (
        r#"<circle r="9" style="mix-blend-mode:plus-lighter"/>"#,
        "`plus-lighter`",
    ),
    (
        r#"<circle r="9" style="backdrop-filter:blur(2px)"/>"#,
        "`backdrop-filter`",
    ),
    (
        r#"<circle r="9" style="transform-box:fill-box"/>"#,
        "`transform-box`",
    ),
    (
        r#"<circle r="9" style="transform:translate(50%, 0)"/>"#,
        "not a transform",
    ),
    (r#"<circle style="r:9px"/>"#, "not read from CSS"),
    (
        r#"<circle r="9" style="corner-shape:scoop"/>"#,
        "`corner-shape`",
    ),
    (
        r#"<circle r="9" style="fill:color-mix(in srgb, red, blue)"/>"#,
        "not a colour",
    ),
    (
        r#"<circle r="9" style="stroke:red;stroke-width:calc(1px + 2px)"/>"#,
        "not a length",
    ),
    (r#"<circle r="9" fill="var(--unset)"/>"#, "a variable"),
    (r#"<circle r="9" strokeWidth="2"/>"#, "`strokeWidth`"),
    (r#"<cirlce r="9"/>"#, "`cirlce`"),
    (
        r##"<circle id="o" r="9"/><use href="#o" style="--ink:red"/>"##,
        "on a `use`",
    ),
    (
        r#"<filter id="f"><feBlend in2="BackgroundImage"/></filter><circle r="9" filter="url(#f)"/>"#,
        "`BackgroundImage`",
    ),
    (
        r#"<foreignObject><div xmlns="http://www.w3.org/1999/xhtml" style="backdrop-filter:blur(2px)"/></foreignObject>"#,
        "a background blur",
    ),
    (r#"<switch><foreignObject/></switch>"#, "`foreignObject`"),
    (r#"<text x="9" y="20">a<br/>b</text>"#, "`br`"),
    (
        r#"<g style="text-shadow:1px 1px red"><text x="9" y="20">a</text></g>"#,
        "`text-shadow`",
    ),
    (
        r#"<text x="9" y="20" style="text-decoration:underline;text-decoration-style:wavy">a</text>"#,
        "`wavy`",
    ),
    (
        r#"<text x="9" y="20" style="font-variation-settings:'wdth' 75">a</text>"#,
        "wdth",
    ),
    (r#"<style>@import url(more.css);</style>"#, "`@import`"),
    (
        r#"<style>@media print { circle { fill: red } }</style>"#,
        "`@media`",
    ),
    (
        r#"<style>g circle:nth-child(2) { fill: red }</style>"#,
        "nth-child",
    ),
    (
        r#"<style>@font-face { font-family: "Rune"; src: url(rune.woff2) } .a { font-family: Rune }</style>"#,
        "`Rune`",
    ),
];

/// A game with one component for each drawing, which is its template or is linked from it.
fn game_of(drawings: &[String], is_linked: bool) -> WorkFolder {
    let component =
        |at| format!("[components.c{at}]\nsize = ['60mm', '40mm']\ntemplate = 't{at}.svg'\n");
    let work = WorkFolder::game(&String::from_iter((0..drawings.len()).map(component)), &[]);
    for (at, drawing) in drawings.iter().enumerate() {
        let link = format!(r#"<image href="art/{at}.svg" width="60" height="40"/>"#);
        work.write(&format!("art/{at}.svg"), drawing);
        let template = if is_linked {
            &svg(60.0, 40.0, &link)
        } else {
            drawing
        };
        work.write(&format!("t{at}.svg"), template);
    }
    work
}

fn on_line_4(body: &str) -> String {
    format!(
        "\n<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 60 40\">\n<rect width=\"9\" height=\"9\"/>\n{body}\n</svg>"
    )
}

#[test]
fn each_gets_one_warning_with_its_file_line_and_remedy() {
    let drawings = WARNED.map(|(body, _)| on_line_4(body));
    for (is_linked, folder) in [(false, "t"), (true, "art/")] {
        let found = game_of(&drawings, is_linked)
            .run("check --json")
            .ok()
            .diagnostics();
        for (at, (body, words)) in WARNED.iter().enumerate() {
            let is_its = |problem: &&Value| problem["file"] == format!("{folder}{at}.svg");
            let its: Vec<_> = found.iter().filter(is_its).collect();
            let [warning] = its[..] else {
                panic!("{body}: {its:?}")
            };
            assert!(
                warning["message"].as_str().unwrap().contains(words),
                "{body}: {warning}"
            );
            assert_eq!(warning["line"], 4, "{body}");
            assert_ne!(warning["hint"], "", "{body}");
        }
        assert_eq!(found.len(), WARNED.len());
    }
}

#[test]
fn metadata_defaults_and_what_is_not_shown_get_none() {
    let bodies = [
        r#"<s:namedview xmlns:s="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd" pagecolor="x"><s:guide/></s:namedview>"#,
        r#"<metadata><anything fill="x"/></metadata><title>A</title><script>1</script>"#,
        r#"<g data-name="a" data-figma-skip-parse="true" aria-label="a" xml:space="preserve"/>"#,
        r#"<path d="M0 0h9v9z" style="font-variation-settings:'wdth' 75;text-decoration-color:#000;solid-color:#000;vector-effect:non-scaling-stroke;stroke:none;-inkscape-stroke:none;enable-background:accumulate"/>"#,
        r#"<text x="9" y="20" style="font-weight:bold;font-variation-settings:'wght' 700;text-decoration-color:#00f;font-variant-east-asian:normal;-inkscape-font-specification:'Sans, Bold'">a</text>"#,
        r#"<defs><meshgradient id="m"/><filter id="f"><feBlend in2="BackgroundImage"/></filter></defs>"#,
        r#"<g style="display:none"><foreignObject/><circle r="9" fill="url(#gone)"/></g>"#,
        r#"<circle r="9" fill="rouge" style="fill:red"/>"#,
        r#"<style>.unused { backdrop-filter: blur(1px) } a:hover { fill: red } @keyframes a { to { r: 1 } }</style>"#,
        r#"<style>@font-face { font-family: Alegreya; src: url(a.woff2) } .a { font-family: Alegreya }</style>"#,
    ];
    let mut drawings = bodies.map(on_line_4).to_vec();
    drawings.push(
        r#"<!DOCTYPE svg [<!ENTITY ai "http://ns.adobe.com/AdobeIllustrator/10.0/"><!ENTITY st0 "fill:red;fill:color(display-p3 1 0 0);">]>
        <svg xmlns="http://www.w3.org/2000/svg" xmlns:i="&ai;" x="0px" y="0px" viewBox="0 0 60 40" style="enable-background:new 0 0 60 40;">
        <switch><foreignObject requiredExtensions="&ai;"><i:aipgfRef/></foreignObject>
        <g i:extraneous="self"><circle r="9" style="&st0;"/></g></switch><i:aipgf>data</i:aipgf></svg>"#
            .into(),
    );
    for is_linked in [false, true] {
        game_of(&drawings, is_linked)
            .run("check --deny-warnings")
            .ok();
    }
}

#[test]
fn a_rule_is_named_at_its_own_line_after_a_rewritten_one() {
    let body = "<style>\n.a {\n--x: 1;\nfill: oklch(0.5 0.1 20);\n}\n.a {\nbackdrop-filter: blur(1px);\n}</style><circle class=\"a\" r=\"9\"/>";
    let work = game_of(&[on_line_4(body)], true);
    assert_eq!(work.run("check --json").diagnostics()[0]["line"], 10);
}

#[test]
fn many_of_one_fault_do_not_hide_another() {
    let hairline = "<path d=\"M0 0h9\" stroke=\"red\" vector-effect=\"non-scaling-stroke\"/>\n";
    let body = hairline.repeat(100) + "<foreignObject/>";
    assert_eq!(card(&body, "").run("check --json").diagnostics().len(), 2);
}

#[test]
fn a_fault_in_an_included_file_names_that_file() {
    let work = card(r#"{% include "parts/frame.svg" %}"#, "");
    work.write(
        "parts/frame.svg",
        "<g>\n<circle r=\"9\"/>\n<circle r=\"{{ 4 }}\" style=\"backdrop-filter:blur(1px)\"/>\n</g>",
    );
    let [warning] = &work.run("check --json").diagnostics()[..] else {
        panic!()
    };
    assert_eq!(
        (&warning["file"], &warning["line"]),
        (&"parts/frame.svg".into(), &3.into())
    );
}
