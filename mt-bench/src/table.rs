//! Prints Markdown tables, a row at a time.

pub fn heading(title: &str, columns: &[&str]) {
    println!("\n### {title}\n");
    row(columns[0], &columns[1..]);
    println!("{}|", "|---".repeat(columns.len()));
}

pub fn row(label: &str, cells: &[impl AsRef<str>]) {
    let cells: Vec<&str> = cells.iter().map(AsRef::as_ref).collect();
    println!("| {label} | {} |", cells.join(" | "));
}

pub fn median(mut values: Vec<u64>) -> Option<u64> {
    values.sort_unstable();
    values.get(values.len() / 2).copied()
}
