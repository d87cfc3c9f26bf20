//! Lists the public items of a crate, from rustdoc's JSON.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).ok_or("name a file of rustdoc JSON")?;
    let api = public_api::Builder::from_rustdoc_json(path)
        .omit_blanket_impls(true)
        .omit_auto_derived_impls(false)
        .build()?;
    // Of the automatic traits, only these two are worth a promise.
    let is_noise = |line: &str| {
        ["Freeze", "Unpin", "UnwindSafe"]
            .iter()
            .any(|it| line.starts_with("impl") && line.contains(&format!("{it} for ")))
    };
    api.items()
        .map(ToString::to_string)
        .filter(|line| !is_noise(line))
        .for_each(|line| println!("{line}"));
    Ok(())
}
