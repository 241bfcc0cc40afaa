//! The flags and the words of `list`'s estimate of a print run.

use punchboard_base::diagnostic::counted;
use punchboard_engine::job::Job;
use punchboard_engine::kit::{Estimate, Prices};
use punchboard_engine::report::Report;

#[derive(clap::Args)]
#[group(multiple = true, conflicts_with = "csv")]
pub struct EstimateArgs {
    /// Also measure the paper and the ink that the run takes, with a rulebook for each copy
    #[arg(long, help_heading = "Estimate")]
    estimate: bool,
    /// What one sheet of paper costs
    #[arg(long, value_name = "PRICE", value_parser = price, help_heading = "Estimate")]
    sheet_price: Option<f64>,
    /// What a copy shop asks for one printed side
    #[arg(long, value_name = "PRICE", value_parser = price, help_heading = "Estimate")]
    page_price: Option<f64>,
    /// One cartridge's price, divided by the pages that it is said to print
    #[arg(long, value_name = "PRICE", value_parser = price, help_heading = "Estimate")]
    ink_price: Option<f64>,
}

fn price(text: &str) -> Result<f64, String> {
    let number = text.trim().replace(',', ".").parse().ok();
    let number = number.filter(|number| (0.0..1e9).contains(number));
    number.ok_or("write a number without a currency, such as 0.08".into())
}

impl EstimateArgs {
    /// The estimate, if it is asked for and the pages can be drawn.
    pub fn work_out(&self, job: &Job, report: &mut Report) -> Option<Estimate> {
        let prices = Prices {
            sheet: self.sheet_price,
            page: self.page_price,
            ink: self.ink_price,
        };
        if !self.estimate && prices == Prices::default() {
            return None;
        }
        let problems = &mut report.problems;
        let rules = job
            .options
            .is_whole_game()
            .then(|| job.rulebook(problems))
            .flatten();
        let rules = rules.map_or(&[][..], |rules| &rules.pages);
        let estimate = job
            .kit()
            .ok()?
            .estimate(&job.painter, rules, prices, problems);
        problems.ok(estimate)
    }
}

/// The lines that follow the list.
pub fn describe(estimate: &Estimate) -> String {
    let run = format!(
        "\nWith any rulebooks, the run takes {} and {}, with an ink cover of about {:.0} %.",
        counted(estimate.sheets, "sheet"),
        counted(estimate.printed_pages, "printed side"),
        estimate.ink_cover * 100.0
    );
    let Some(cost) = &estimate.cost else {
        return format!("{run}\nFor its cost, give --sheet-price, --page-price or --ink-price.");
    };
    let parts = [
        ("paper", cost.paper),
        ("printing", cost.printing),
        ("ink", cost.ink),
    ];
    let parts: Vec<_> = parts
        .iter()
        .filter_map(|(name, amount)| Some(format!("{name} {:.2}", (*amount)?)))
        .collect();
    format!(
        "{run}\nAt your prices: {}. That is {:.2} in all, or {:.2} a copy.",
        parts.join(", "),
        cost.total,
        cost.per_copy
    )
}
