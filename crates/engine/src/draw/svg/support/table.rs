//! What becomes of each element, attribute and property. docs/drawing-programs.md shows this table.
//!
//! Each row has names that are separated by spaces. An element or a property with no row warns.

use super::Values::{self, *};
use super::{Place, Row, Scope};

pub const DRAWN_ELEMENTS: &str = "svg g a switch defs symbol use style path rect circle ellipse \
    line polyline polygon image text tspan textPath tref flowRoot flowRegion flowDiv flowPara \
    flowSpan flowLine flowRegionExclude \
    linearGradient radialGradient stop pattern clipPath mask marker filter \
    feBlend feColorMatrix feComponentTransfer feComposite feConvolveMatrix feDiffuseLighting \
    feDisplacementMap feDistantLight feDropShadow feFlood feFuncA feFuncB feFuncG feFuncR \
    feGaussianBlur feImage feMerge feMergeNode feMorphology feOffset fePointLight \
    feSpecularLighting feSpotLight feTile feTurbulence";

/// A drawing program does not show these either. Their content is not looked at.
pub const HARMLESS_ELEMENTS: &str = "title desc metadata script view cursor color-profile \
    animate animateColor animateMotion animateTransform set mpath discard";

/// Paints that are not drawn, with what they are and the remedy. They warn where they are used.
pub const UNDRAWN_PAINTS: [(&str, &str, &str); 3] = [
    (
        "meshgradient meshGradient mesh",
        "a mesh gradient",
        "use a linear or radial gradient, or in Inkscape choose Edit > Make a Bitmap Copy",
    ),
    ("hatch", "a hatch", "use a pattern of lines"),
    (
        "solidcolor solidColor",
        "a `solidcolor`",
        "write the colour itself",
    ),
];

/// Other elements that are not drawn, with the remedy.
pub const UNDRAWN_ELEMENTS: [(&str, &str); 3] = [
    (
        "foreignObject",
        "write a `text` with shape-inside, and use the `markdown` filter for bold and lists",
    ),
    (
        "font altGlyph altGlyphDef",
        "put the font's .ttf or .otf file in the game's fonts/ folder, and export text as text",
    ),
    (
        "b i em strong br span p div",
        "SVG has no HTML tags: write a `tspan`, or pass the value through the `markdown` filter",
    ),
];

pub const AS_PICTURE: &str = "remove it, or export that part as a PNG and show it with `image`";
const AS_PATHS: &str = "remove it, or convert the text to paths";

pub const ROWS: &[Row] = &[
    // Paint.
    drawn("fill stroke", Paint),
    drawn("color stop-color flood-color lighting-color", Colour),
    drawn("opacity fill-opacity stop-opacity flood-opacity", Opacity),
    drawn("fill-rule clip-rule", Words("nonzero evenodd")),
    drawn("paint-order", Words("normal fill stroke markers")),
    stroke(drawn("stroke-opacity", Opacity)),
    stroke(drawn(
        "stroke-width stroke-dashoffset stroke-miterlimit",
        LengthOr(""),
    )),
    stroke(drawn("stroke-dasharray", Lengths)),
    stroke(drawn("stroke-linecap", Words("butt round square"))),
    stroke(drawn(
        "stroke-linejoin",
        Words("miter miter-clip round bevel"),
    )),
    stroke(undrawn(
        "vector-effect",
        "none",
        "give the stroke a plain width; in Inkscape, choose a unit other than Hairline",
    )),
    stroke(undrawn(
        "stroke-alignment stroke-align",
        "center",
        "convert the stroke to a path",
    )),
    undrawn(
        "color-interpolation",
        "auto sRGB",
        "remove it, and add stops to the gradient where its middle should be lighter",
    ),
    root(drawn("background-color", Colour)),
    root(undrawn(
        "background background-image",
        "none transparent white #fff #ffffff",
        "draw a `rect` behind the art",
    )),
    // Compositing.
    drawn("overflow image-rendering color-interpolation-filters", Any),
    drawn(
        "display",
        Words("none inline block inline-block flex inline-flex grid contents"),
    ),
    drawn("visibility", Words("visible hidden collapse")),
    drawn(
        "clip-path mask marker marker-start marker-mid marker-end",
        Reference,
    ),
    drawn("mask-type", Words("luminance alpha")),
    drawn("filter", Filter),
    drawn("isolation", Words("auto isolate")),
    Row {
        remedy: "choose another blend mode, such as multiply or screen",
        ..drawn(
            "mix-blend-mode",
            Words(
                "normal multiply screen overlay darken lighten color-dodge color-burn hard-light \
                soft-light difference exclusion hue saturation color luminosity",
            ),
        )
    },
    undrawn("clip", "auto", "use a `clipPath`"),
    undrawn(
        "backdrop-filter -webkit-backdrop-filter",
        "none",
        AS_PICTURE,
    ),
    undrawn(
        "mask-image -webkit-mask-image",
        "none",
        "use a `mask` element",
    ),
    undrawn("box-shadow", "none", "write filter: drop-shadow(…)"),
    // Transforms.
    drawn("transform", Transform),
    drawn("transform-origin", Origin),
    undrawn(
        "transform-box",
        "view-box",
        "remove it, and give transform-origin in the units of the viewBox",
    ),
    // Text.
    text(drawn(
        "font font-family font-style font-kerning font-feature-settings \
        direction white-space inline-size shape-inside shape-subtract shape-padding shape-margin \
        dominant-baseline alignment-baseline writing-mode text-orientation hyphens \
        -webkit-hyphens hyphenate-limit-chars text-indent text-align-last overflow-wrap \
        word-wrap vertical-align",
        Any,
    )),
    text(drawn(
        "font-size",
        LengthOr("xx-small x-small small medium large x-large xx-large smaller larger"),
    )),
    text(drawn(
        "line-height letter-spacing word-spacing",
        LengthOr("normal"),
    )),
    text(drawn("font-weight", Weight)),
    text(drawn(
        "font-stretch",
        Words(
            "normal condensed semi-condensed extra-condensed ultra-condensed expanded \
        semi-expanded extra-expanded ultra-expanded 100%",
        ),
    )),
    text(drawn("baseline-shift", LengthOr("baseline sub super"))),
    text(drawn("text-anchor", Words("start middle end"))),
    text(drawn(
        "text-align",
        Words("start end left right center justify"),
    )),
    text(drawn(
        "text-transform",
        Words("none uppercase lowercase capitalize"),
    )),
    text(drawn(
        "text-decoration text-decoration-line",
        Words("none underline overline line-through solid"),
    )),
    text(drawn("font-variant-position", Words("normal sub super"))),
    text(Row {
        remedy: "name the font's feature in font-feature-settings, as in 'dlig'",
        ..drawn(
            "font-variant font-variant-caps font-variant-numeric font-variant-ligatures \
            font-variant-east-asian font-variant-alternates",
            Words(
                "normal none small-caps all-small-caps lining-nums oldstyle-nums tabular-nums \
                proportional-nums diagonal-fractions common-ligatures no-common-ligatures \
                contextual no-discretionary-ligatures no-historical-ligatures",
            ),
        )
    }),
    Row {
        scope: Scope::VariedFont,
        ..undrawn(
            "font-variation-settings",
            "normal",
            "set the weight with font-weight; for another axis, add a static font to fonts/",
        )
    },
    Row {
        scope: Scope::Decoration,
        ..undrawn(
            "text-decoration-style text-decoration-color text-decoration-thickness \
            text-decoration-fill text-decoration-stroke text-underline-offset \
            text-underline-position",
            "solid auto currentColor",
            "remove it for a plain line in the text's colour, or draw the line as a shape",
        )
    },
    text(undrawn(
        "text-shadow",
        "none",
        "write filter: drop-shadow(…)",
    )),
    text(undrawn(
        "-webkit-text-stroke -webkit-text-stroke-width",
        "0",
        "give the text a `stroke`",
    )),
    text(undrawn(
        "unicode-bidi",
        "normal embed isolate plaintext",
        AS_PATHS,
    )),
    text(undrawn("block-progression", "tb", "write writing-mode")),
    text(undrawn(
        "font-size-adjust font-synthesis text-justify text-overflow word-break line-break \
        hyphenate-character text-combine-upright kerning glyph-orientation-horizontal \
        glyph-orientation-vertical",
        "none normal auto clip 0 0deg",
        AS_PATHS,
    )),
    // What changes nothing on paper.
    harmless(
        "enable-background shape-rendering text-rendering color-rendering color-profile \
        buffered-rendering solid-color solid-opacity font-optical-sizing font-display \
        font-smooth -webkit-font-smoothing -moz-osx-font-smoothing cursor pointer-events \
        user-select -webkit-user-select -moz-user-select -ms-user-select touch-action \
        will-change color-scheme print-color-adjust -webkit-print-color-adjust \
        -webkit-tap-highlight-color outline position top left right bottom z-index float \
        flex flex-shrink margin padding box-sizing max-width max-height \
        min-width min-height",
    ),
    // Attributes that are no properties.
    attribute("x y dx dy", Positions),
    attribute(
        "width height cx cy r rx ry x1 y1 x2 y2 fx fy fr",
        LengthOr("auto"),
    ),
    attribute("gradientTransform patternTransform", Transform),
    Row {
        remedy: "blend with mix-blend-mode on the object; in Inkscape, set its Blend mode",
        ..attribute("in in2", FilterInput)
    },
    Row {
        remedy: "remove it, and reverse the path",
        ..attribute("side", Words("left"))
    },
    Row {
        remedy: AS_PATHS,
        ..attribute("method", Words("align"))
    },
    attribute(
        "id class style href d points path pathLength viewBox preserveAspectRatio offset \
        gradientUnits spreadMethod patternUnits patternContentUnits clipPathUnits maskUnits \
        maskContentUnits markerUnits markerWidth markerHeight refX refY orient rotate textLength \
        lengthAdjust startOffset spacing systemLanguage requiredFeatures requiredExtensions \
        filterUnits primitiveUnits filterRes result mode type values operator k1 k2 k3 k4 \
        stdDeviation edgeMode radius scale xChannelSelector yChannelSelector baseFrequency \
        numOctaves seed stitchTiles tableValues slope intercept amplitude exponent order \
        kernelMatrix kernelUnitLength divisor bias targetX targetY preserveAlpha surfaceScale \
        diffuseConstant specularConstant specularExponent azimuth elevation z pointsAtX \
        pointsAtY pointsAtZ limitingConeAngle version baseProfile lang role focusable tabindex \
        target title name label media zoomAndPan contentScriptType contentStyleType \
        externalResourcesRequired",
        Any,
    ),
];

/// The starts of the names of properties that change nothing on paper.
pub const HARMLESS_PREFIXES: [&str; 4] = ["-inkscape-", "inkscape-", "animation", "transition"];

const fn drawn(names: &'static str, values: Values) -> Row {
    Row {
        names,
        values,
        place: Place::Anywhere,
        scope: Scope::Everything,
        remedy: "",
    }
}

/// Properties that are drawn only with the values that change nothing.
const fn undrawn(names: &'static str, neutral: &'static str, remedy: &'static str) -> Row {
    Row {
        remedy,
        ..drawn(names, Neutral(neutral))
    }
}

const fn harmless(names: &'static str) -> Row {
    Row {
        scope: Scope::Nothing,
        ..drawn(names, Any)
    }
}

const fn attribute(names: &'static str, values: Values) -> Row {
    Row {
        place: Place::AttributeOnly,
        ..drawn(names, values)
    }
}

const fn text(row: Row) -> Row {
    Row {
        scope: Scope::Text,
        ..row
    }
}

const fn stroke(row: Row) -> Row {
    Row {
        scope: Scope::Stroke,
        ..row
    }
}

const fn root(row: Row) -> Row {
    Row {
        scope: Scope::Root,
        ..row
    }
}
