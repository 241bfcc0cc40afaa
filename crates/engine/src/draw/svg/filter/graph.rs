//! What can be told about a filter from its primitives, without applying it.

use filtra::types::{
    BlendMode, Composite, CompositeOperator, DropShadow, EdgeMode, Filter, Flood, GaussianBlur,
    Input, Merge, Node, Offset, Primitive,
};

/// A blur has no effect beyond so many standard deviations.
const BLUR_REACH: f32 = 3.0;

/// For a filter that ends by putting its source on top, the filter that makes what lies beneath.
///
/// Drawing programs write drop shadows and glows in this way.
pub fn beneath_source<'f, I>(filter: &'f Filter<I>) -> Option<Filter<&'f I>> {
    let last = filter.nodes().last()?;
    if last.subregion != Default::default() {
        return None;
    }
    let mut beneath = filter.as_ref();
    let mut add = |primitive: Primitive<&'f I>, inputs: &[Input]| {
        let mut node = Node::new(primitive, inputs.iter().copied());
        node.color_interpolation = last.color_interpolation;
        beneath.push(node)
    };
    match (&last.primitive, &last.inputs[..]) {
        (Primitive::Merge(_), [lower @ .., Input::SourceGraphic]) => {
            add(Primitive::Merge(Merge), lower);
        }
        (top, [Input::SourceGraphic, lower]) if is_plain_overlay(top) => {
            add(Primitive::Merge(Merge), &[*lower]);
        }
        (Primitive::DropShadow(shadow), [Input::SourceGraphic]) => {
            let DropShadow {
                dx,
                dy,
                color,
                opacity,
                ..
            } = *shadow;
            let blur = GaussianBlur {
                std_dev_x: shadow.std_dev_x,
                std_dev_y: shadow.std_dev_y,
                edge_mode: EdgeMode::None,
            };
            let blurred = add(Primitive::GaussianBlur(blur), &[Input::SourceAlpha]);
            let moved = add(Primitive::Offset(Offset { dx, dy }), &[blurred]);
            let colour = add(Primitive::Flood(Flood { color, opacity }), &[]);
            let operator = CompositeOperator::In;
            add(
                Primitive::Composite(Composite { operator }),
                &[colour, moved],
            );
        }
        _ => return None,
    }
    Some(beneath)
}

fn is_plain_overlay<I>(primitive: &Primitive<I>) -> bool {
    match primitive {
        Primitive::Composite(composite) => composite.operator == CompositeOperator::Over,
        Primitive::Blend(blend) => blend.mode == BlendMode::Normal && !blend.no_composite,
        _ => false,
    }
}

/// Whether all of a filter's result has been through a blur of at least this standard deviation.
pub fn is_blurred<I>(filter: &Filter<I>, least: f32) -> bool {
    let mut results: Vec<bool> = Vec::new();
    for node in filter.nodes() {
        let is_blurred = |input: &Input| matches!(input, Input::Result(at) if results[*at]);
        let result = match &node.primitive {
            Primitive::GaussianBlur(blur) => blur.std_dev_x.min(blur.std_dev_y) >= least,
            Primitive::Flood(_)
            | Primitive::Offset(_)
            | Primitive::Merge(_)
            | Primitive::Blend(_)
            | Primitive::Composite(_)
            | Primitive::ColorMatrix(_) => node.inputs.iter().all(is_blurred),
            _ => false,
        };
        results.push(result);
    }
    results.last() == Some(&true)
}

/// How many pixels away the source can still change a pixel of the result.
///
/// `scale` is the pixels in one unit. A filter that repeats its input has no such bound.
pub fn reach<I>(filter: &Filter<I>, scale: f32) -> f32 {
    let longer = |x: f32, y: f32| x.abs().max(y.abs()) * scale;
    let mut results: Vec<f32> = Vec::new();
    for node in filter.nodes() {
        let own = match &node.primitive {
            Primitive::GaussianBlur(blur) => BLUR_REACH * longer(blur.std_dev_x, blur.std_dev_y),
            Primitive::DropShadow(shadow) => {
                let blur = BLUR_REACH * longer(shadow.std_dev_x, shadow.std_dev_y);
                blur + longer(shadow.dx, shadow.dy)
            }
            Primitive::Offset(offset) => longer(offset.dx, offset.dy),
            Primitive::Morphology(shape) => longer(shape.radius_x, shape.radius_y),
            Primitive::DisplacementMap(map) => longer(map.scale, 0.0),
            Primitive::ConvolveMatrix(matrix) if matrix.edge_mode != EdgeMode::Wrap => {
                matrix.order_x.max(matrix.order_y) as f32 * scale.max(1.0)
            }
            Primitive::ConvolveMatrix(_) | Primitive::Tile(_) => f32::INFINITY,
            _ => 0.0,
        };
        let of_input = |input: &Input| match input {
            Input::Result(at) => results[*at],
            _ => 0.0,
        };
        let inherited = node.inputs.iter().map(of_input).fold(0.0, f32::max);
        // Two more pixels cover rounding, and the slopes that lighting measures.
        results.push(inherited + own + 2.0);
    }
    results.last().copied().unwrap_or(0.0)
}
