// A program written against what release 0.2 added to the library.

use std::path::Path;

use mexbook::Format;

/// `root` is a copy of the folder `plain`.
pub fn run(root: &Path) {
    let block = mexbook::eval(r#"table([[1, 2], [3, 4]], header=["a", "b"])"#, Format::Csv);
    let output = block.output.unwrap();
    assert_eq!(output.lines().collect::<Vec<_>>(), ["a,b", "1,2", "3,4"]);

    let block = mexbook::eval("6 * 7", Format::Csv);
    assert_eq!(block.output, None);

    // The book's one claim needs its `[values]`.
    let report = mexbook::check(root);
    assert!(report.success);
    assert_eq!(report.claims, 1);
}
