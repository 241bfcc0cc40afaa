//! A written PDF, as other people's readers see it.

use hayro::hayro_interpret::InterpreterSettings;
use hayro::vello_cpu::color::palette::css::WHITE;

use super::Picture;

pub struct Pdf {
    pub bytes: Vec<u8>,
    pub document: lopdf::Document,
}

impl Pdf {
    pub fn new(bytes: Vec<u8>) -> Self {
        Self {
            document: lopdf::Document::load_mem(&bytes).unwrap(),
            bytes,
        }
    }

    pub fn page_count(&self) -> usize {
        self.document.get_pages().len()
    }

    /// Each run of real text on a page, in the order drawn, as a reader would copy it.
    pub fn runs(&self, page: usize) -> Vec<String> {
        let id = self.document.get_pages()[&(page as u32)];
        let mut runs = Vec::new();
        self.read_runs(
            self.document.get_dictionary(id).unwrap(),
            &self.document.get_page_content(id),
            &mut runs,
        );
        runs
    }

    fn read_runs(&self, owner: &lopdf::Dictionary, content: &[u8], runs: &mut Vec<String>) {
        let resource = |kind: &[u8], name: &lopdf::Object| {
            let names = owner
                .get(b"Resources")
                .and_then(|all| all.as_dict()?.get(kind)?.as_dict())
                .unwrap();
            names
                .get_deref(name.as_name().unwrap(), &self.document)
                .unwrap()
        };
        let mut encoding = None;
        for step in lopdf::content::Content::decode(content).unwrap().operations {
            match (step.operator.as_str(), &step.operands[..]) {
                ("Tf", [name, _]) => {
                    encoding = resource(b"Font", name)
                        .as_dict()
                        .unwrap()
                        .get_font_encoding(&self.document)
                        .ok();
                }
                ("TJ", [parts]) => {
                    let codes = parts
                        .as_array()
                        .unwrap()
                        .iter()
                        .filter_map(|part| part.as_str().ok());
                    runs.push(
                        encoding
                            .as_ref()
                            .unwrap()
                            .bytes_to_string(&codes.collect::<Vec<_>>().concat())
                            .unwrap(),
                    );
                }
                ("Do", [name]) => {
                    let form = resource(b"XObject", name).as_stream().unwrap();
                    if form.dict.has(b"Resources") {
                        self.read_runs(&form.dict, &form.decompressed_content().unwrap(), runs);
                    }
                }
                _ => {}
            }
        }
    }

    /// The streams whose `Subtype` is this.
    pub fn streams(&self, subtype: &str) -> Vec<&lopdf::Stream> {
        let streams = self
            .document
            .objects
            .values()
            .filter_map(|object| object.as_stream().ok());
        streams
            .filter(|stream| {
                stream
                    .dict
                    .get(b"Subtype")
                    .and_then(|name| name.as_name())
                    .ok()
                    == Some(subtype.as_bytes())
            })
            .collect()
    }

    /// A page, counted from 1, at so many pixels to the millimetre.
    pub fn render(&self, page: usize, per_mm: f64) -> Picture {
        let pdf = hayro::hayro_syntax::Pdf::new(self.bytes.clone()).unwrap();
        let scale = (per_mm * 25.4 / 72.0) as f32;
        let size = hayro::PixmapSettings {
            x_scale: scale,
            y_scale: scale,
            bg_color: WHITE,
        };
        let cache = hayro::RenderCache::new();
        let pixmap = hayro::render(
            &pdf.pages()[page - 1],
            &cache,
            &InterpreterSettings::default(),
            &hayro::RenderSettings::default(),
            &size,
        );
        let (width, height) = (pixmap.width().into(), pixmap.height().into());
        Picture::from_rgba(width, height, pixmap.data_as_u8_slice(), per_mm)
    }
}
