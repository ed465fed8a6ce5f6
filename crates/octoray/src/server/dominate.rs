//! The routes under `/api/dominate`.

use std::sync::LazyLock;

use anyhow::Result;
use axum::Router;
use axum::extract::State;
use axum::response::Response;
use axum::routing::post;
use octoray_domination::five_queens::Study;
use octoray_domination::greedy::Coverage;
use octoray_domination::{Board, Effort, Minimum, Plan, Rules, minimize};
use octoray_grid::{Square, text};
use serde::Deserialize;
use serde_json::json;

use super::input::{Input, Upload};
use super::{Refusal, job};
use crate::commands::dominate::territory;
use crate::common::Context;

pub(super) fn routes() -> Router<Context> {
    Router::new()
        .route("/coverage", post(coverage))
        .route("/watchers", post(watchers))
        .route("/sight", post(sight))
        .route("/min", post(minimum))
        .route("/open", post(open))
        .route("/five-queens", post(five_queens))
}

/// A board, and whatever else a route asks about it.
#[derive(Deserialize)]
struct Question<T> {
    plan: String,
    #[serde(default)]
    rules: Rules,
    #[serde(flatten)]
    about: T,
}

impl<T> Question<T> {
    fn board(&self) -> Result<Board> {
        Ok(Board::new(Plan::parse(&self.plan)?.0, self.rules)?)
    }
}

#[derive(Deserialize)]
struct Pieces {
    #[serde(default)]
    squares: Vec<Square>,
}

#[derive(Deserialize)]
struct Lookout {
    square: Square,
}

#[derive(Deserialize)]
struct Patience {
    seconds: Option<f64>,
}

async fn coverage(Input(question): Input<Question<Pieces>>) -> Result<Response, Refusal> {
    job::answer(move |cancel| {
        let board = question.board()?;
        let mut coverage = Coverage::new(&board, cancel)?;
        for &square in &question.about.squares {
            cancel.check()?;
            coverage.place(square)?;
        }
        let squares = board.size().squares();
        Ok(json!({
            "gains": coverage.gains(),
            "control": squares.clone().map(|at| coverage.control_number(at)).collect::<Vec<_>>(),
            "covered": squares.map(|at| coverage.is_covered(at)).collect::<Vec<_>>(),
            "uncovered": coverage.uncovered(),
            "best": coverage.best(),
            "clash": octoray_domination::check(&board, &question.about.squares)?.clash,
        }))
    })
    .await
}

/// For each square, the nearest piece that covers it.
async fn watchers(Input(question): Input<Question<Pieces>>) -> Result<Response, Refusal> {
    job::answer(move |cancel| {
        let pieces = question.about.squares.iter().copied().take_while(|_| !cancel.is_cancelled());
        let watchers = territory::owners(&question.board()?, pieces);
        cancel.check()?;
        Ok(json!({ "watchers": watchers }))
    })
    .await
}

async fn sight(Input(question): Input<Question<Lookout>>) -> Result<Response, Refusal> {
    job::answer(move |_| {
        Ok(json!({ "squares": question.board()?.covered_by(question.about.square) }))
    })
    .await
}

async fn minimum(
    State(ctx): State<Context>,
    Input(question): Input<Question<Patience>>,
) -> Result<Response, Refusal> {
    let time = job::time_limit(question.about.seconds.unwrap_or(10.0))?;
    job::stream(move |feed| {
        let effort = Effort::new(job::threads(&ctx), job::seed(&ctx));
        let mut send = |best: &Minimum| {
            feed.send(json!({
                "pieces": best.pieces(),
                "lower_bound": best.lower_bound,
                "optimal": best.optimal(),
                "squares": best.squares,
            }));
        };
        let last = minimize(&question.board()?, &effort, &feed.cancel.after(time), &mut send)?;
        send(&last);
        Ok(())
    })
}

async fn open(Upload(bytes): Upload) -> Result<Response, Refusal> {
    job::answer(move |_| {
        let (plan, titles) = Plan::parse(&text::decode(&bytes)?)?;
        let warnings = titles.iter().map(|title| format!("skipped the title {title:?}"));
        Ok(json!({ "plan": plan.to_string(), "warnings": warnings.collect::<Vec<_>>() }))
    })
    .await
}

async fn five_queens() -> Result<Response, Refusal> {
    static STUDY: LazyLock<Study> = LazyLock::new(Study::compute);
    job::answer(|_| Ok(&*STUDY)).await
}
