//! What PDF/X has a file say about itself: its standard, its dates and the press that it is for.

use std::io;

use pdf_writer::{Filter, Name, Str, TextStr};
use punchboard_base::digest::Digest;
use punchboard_base::xml::escape;

use super::{Press, Standard};
use crate::pdf::deflate::deflate;
use crate::pdf::document::Document;

const PRODUCER: &str = "Punchboard";

/// A moment in UTC: the year, month, day, hour, minute and second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Date([u64; 6]);

impl Default for Date {
    /// A fixed one, so that the same game gives the same bytes.
    fn default() -> Self {
        Self([2000, 1, 1, 0, 0, 0])
    }
}

impl Date {
    /// So many seconds after the start of 1970; none past the year 9999.
    pub fn from_unix(seconds: u64) -> Option<Self> {
        let (mut days, time) = (seconds / 86_400, seconds % 86_400);
        for year in 1970..=9999 {
            let leap = u64::from(year % 4 == 0 && (year % 100 != 0 || year % 400 == 0));
            for (month, length) in
                (1..).zip([31, 28 + leap, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31])
            {
                if days < length {
                    return Some(Self([
                        year,
                        month,
                        days + 1,
                        time / 3600,
                        time / 60 % 60,
                        time % 60,
                    ]));
                }
                days -= length;
            }
        }
        None
    }

    fn for_pdf(self) -> String {
        format!("D:{}Z", self.for_xmp().replace(['-', 'T', ':', 'Z'], ""))
    }

    fn for_xmp(self) -> String {
        let [year, month, day, hour, minute, second] = self.0;
        format!("{year}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}Z")
    }
}

/// Writes the catalog and the end of the file.
pub fn finish(document: Document, press: &Press, title: &str) -> io::Result<()> {
    let Document { mut file, tree, .. } = document;
    let [catalog, about, metadata, icc] = std::array::from_fn(|_| file.reserve());
    // The two copies of the title must agree, and XML cannot hold control characters.
    let (title, profile) = (title.replace(char::is_control, " "), &press.inks.profile);
    let packet = xmp(press, &title, file.digest());
    file.object(metadata, |chunk| {
        chunk.metadata(metadata, packet.as_bytes());
    })?;
    file.object(icc, |chunk| {
        chunk
            .stream(icc, &deflate(&profile.bytes))
            .filter(Filter::FlateDecode)
            .pair(Name(b"N"), 4);
    })?;
    file.object(catalog, |chunk| {
        let mut catalog = chunk
            .indirect(catalog)
            .start::<pdf_writer::writers::Catalog>();
        catalog.pages(tree).metadata(metadata);
        let mut intents = catalog.output_intents();
        let mut intent = intents.push();
        intent
            .subtype(pdf_writer::types::OutputIntentSubtype::PDFX)
            .dest_output_profile(icc);
        intent.output_condition_identifier(TextStr(profile.condition.unwrap_or("Custom")));
        intent
            .output_condition(TextStr(&profile.name))
            .info(TextStr(&profile.name));
        if profile.condition.is_some() {
            intent.registry_name(TextStr("http://www.color.org"));
        }
    })?;
    file.object(about, |chunk| {
        let mut about = chunk
            .indirect(about)
            .start::<pdf_writer::writers::DocumentInfo>();
        about
            .title(TextStr(&title))
            .creator(TextStr(PRODUCER))
            .producer(TextStr(PRODUCER));
        let (date, standard) = (press.date.for_pdf(), TextStr(press.standard.name()));
        about
            .pair(Name(b"CreationDate"), Str(date.as_bytes()))
            .pair(Name(b"ModDate"), Str(date.as_bytes()));
        about
            .pair(Name(b"Trapped"), Name(b"False"))
            .pair(Name(b"GTS_PDFXVersion"), standard);
        if press.standard == Standard::X1a {
            about.pair(Name(b"GTS_PDFXConformance"), standard);
        }
    })?;
    file.finish(catalog, about)
}

fn xmp(press: &Press, title: &str, content: Digest) -> String {
    let uuid = |digest: Digest| {
        let hex = digest.to_string();
        format!(
            "uuid:{}-{}-8{}-8{}-{}",
            &hex[..8],
            &hex[8..12],
            &hex[13..16],
            &hex[17..20],
            &hex[20..]
        )
    };
    let (date, standard) = (press.date.for_xmp(), press.standard.name());
    let (document, instance, title) = (
        uuid(Digest::of(title.as_bytes())),
        uuid(content),
        escape(title),
    );
    format!(
        r#"<?xpacket begin="{mark}" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about=""
 xmlns:dc="http://purl.org/dc/elements/1.1/"
 xmlns:pdf="http://ns.adobe.com/pdf/1.3/"
 xmlns:pdfxid="http://www.npes.org/pdfx/ns/id/"
 xmlns:xmp="http://ns.adobe.com/xap/1.0/"
 xmlns:xmpMM="http://ns.adobe.com/xap/1.0/mm/">
<pdfxid:GTS_PDFXVersion>{standard}</pdfxid:GTS_PDFXVersion>
<dc:format>application/pdf</dc:format>
<dc:title><rdf:Alt><rdf:li xml:lang="x-default">{title}</rdf:li></rdf:Alt></dc:title>
<pdf:Producer>{PRODUCER}</pdf:Producer>
<pdf:Trapped>False</pdf:Trapped>
<xmp:CreatorTool>{PRODUCER}</xmp:CreatorTool>
<xmp:CreateDate>{date}</xmp:CreateDate>
<xmp:ModifyDate>{date}</xmp:ModifyDate>
<xmp:MetadataDate>{date}</xmp:MetadataDate>
<xmpMM:DocumentID>{document}</xmpMM:DocumentID>
<xmpMM:InstanceID>{instance}</xmpMM:InstanceID>
<xmpMM:VersionID>1</xmpMM:VersionID>
<xmpMM:RenditionClass>default</xmpMM:RenditionClass>
</rdf:Description>
</rdf:RDF>
</x:xmpmeta>
<?xpacket end="w"?>"#,
        mark = '\u{FEFF}'
    )
}

#[cfg(test)]
mod tests {
    use super::Date;

    #[test]
    fn dates_follow_the_calendar() {
        let written = |seconds| Date::from_unix(seconds).map(Date::for_pdf);
        assert_eq!(written(0).unwrap(), "D:19700101000000Z");
        assert_eq!(written(951_868_799).unwrap(), "D:20000229235959Z");
        assert_eq!(written(4_107_542_400).unwrap(), "D:21000301000000Z");
        assert_eq!(written(u64::MAX), None);
    }
}
