//! What must hold for any bytes at all. The seeded tests and the fuzz targets share these.

use waxen::{Options, Printing, Report, Source, Style};

const STYLES: [Printing; 2] = [
    Printing { fold: false, desugar: false, canonical: false },
    Printing { fold: true, desugar: false, canonical: false },
];

fn assemble(name: &str, bytes: &[u8]) -> Result<Vec<u8>, Report> {
    Ok(Source::new(name, bytes)?.assemble(&Options::default())?.into_owned())
}

/// Every command copes with the file, and what is printed of a valid module is that module again.
/// Tells whether it was valid.
pub fn module(name: &str, bytes: &[u8]) -> bool {
    let Ok(source) = Source::new(name, bytes) else { return false };
    let options = Options::default();
    let findings = source.check(&options);
    let texts = STYLES.map(|printing| source.to_text(&options, printing));
    let wax = source.to_wax(&options, Default::default());
    let Ok(binary) = source.assemble(&options) else { return false };
    assert!(!findings.has_errors(), "it assembles, but does not check: {findings}");
    for text in texts {
        let text = text.expect("a valid module prints");
        assert!(assemble("printed.wat", text.as_bytes()).is_ok_and(|it| it == *binary), "{text}");
    }
    if let Ok((wax, _)) = wax {
        assemble("printed.wax", wax.as_bytes()).unwrap_or_else(|report| panic!("{report}\n{wax}"));
    }
    true
}

/// Formatting keeps the module, and changes nothing the second time.
pub fn formatting(name: &str, bytes: &[u8]) {
    let format = |bytes: &[u8]| Source::new(name, bytes)?.format(Style::default());
    let Ok(once) = format(bytes) else { return };
    assert_eq!(format(once.as_bytes()).expect("formatted text is well formed"), once);
    assert_eq!(assemble(name, once.as_bytes()).ok(), assemble(name, bytes).ok(), "{once}");
}
