//! Gomoku.

use std::sync::Arc;

use octoray_api::gomoku::{
    self, AnalyzeRequest, AttemptRequest, Players, Problems, ReviewRequest, picture,
};
use octoray_api::{Context, Result};
use octoray_gomoku::opening::{self, Action, Ending};
use octoray_gomoku::record::Record;
use octoray_gomoku::{Game, Position, parse_plies};
use octoray_grid::Message;
use pyo3::prelude::*;

use crate::call::{Caller, Effort};
use crate::convert::{OrRaise, from_python, to_python};
use crate::drawing::{Drawing, Drawn};
use crate::records::write;

/// A game at one moment. Each step makes another, so a search never sees its game change.
#[pyclass(frozen, module = "octoray._native")]
pub(crate) struct Contest {
    pub(crate) contest: opening::Contest,
    /// Shared by every moment of one game, so that a table lasts from move to move.
    players: Arc<Players>,
}

impl Contest {
    pub(crate) fn begin(contest: opening::Contest) -> Self {
        Self { contest, players: Arc::default() }
    }

    fn after(&self, actions: impl IntoIterator<Item = Action>) -> PyResult<Self> {
        let mut contest = self.contest.clone();
        let applied = actions.into_iter().try_for_each(|action| contest.apply(action));
        applied.map_err(Message::from).or_raise()?;
        Ok(Self { contest, players: Arc::clone(&self.players) })
    }

    fn think<T: Send>(
        &self,
        py: Python<'_>,
        effort: &Effort,
        work: impl FnOnce(&Context<'_>, &Caller<'_>) -> Result<T> + Send,
    ) -> PyResult<T> {
        effort.run(py, |ctx, caller| {
            ctx.players = Arc::clone(&self.players);
            work(ctx, caller)
        })
    }

    fn extent(&self) -> Option<octoray_grid::Size> {
        Some(self.contest.position().size())
    }
}

#[pymethods]
impl Contest {
    #[new]
    fn new(size: &str, rule: &str, opening: &Bound<'_, PyAny>) -> PyResult<Self> {
        let board = Position::new(size.parse().or_raise()?, rule.parse().or_raise()?).or_raise()?;
        Ok(Self::begin(opening::Contest::new(board, from_python(opening)?)))
    }

    fn play(&self, moves: &str) -> PyResult<Self> {
        self.after(parse_plies(moves).or_raise()?.into_iter().map(Action::Play))
    }

    fn act(&self, actions: &Bound<'_, PyAny>) -> PyResult<Self> {
        self.after(from_python::<Vec<Action>>(actions)?)
    }

    fn resign(&self) -> PyResult<Self> {
        self.after([Action::End(Ending::Resignation(self.contest.actor()))])
    }

    fn undo(&self) -> Option<Self> {
        let mut contest = self.contest.clone();
        contest.undo().map(|_| Self { contest, players: Arc::clone(&self.players) })
    }

    fn status(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        to_python(py, &gomoku::status(&self.contest))
    }

    fn choices(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        to_python(py, &self.contest.choices())
    }

    fn stones(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        to_python(py, &Vec::from_iter(self.contest.position().stones()))
    }

    fn write(&self, py: Python<'_>, format: &str) -> PyResult<String> {
        write(py, &Record::from_contest(&self.contest), format)
    }

    fn turn(&self, request: &Bound<'_, PyAny>, effort: Effort) -> PyResult<Py<PyAny>> {
        let (py, request) = (request.py(), from_python(request)?);
        let turn = self.think(py, &effort, |ctx, _| gomoku::turn(&self.contest, &request, ctx))?;
        to_python(py, &Vec::from_iter(turn.steps.iter().map(|step| step.action)))
    }

    fn analyze(&self, request: &Bound<'_, PyAny>, effort: Effort) -> PyResult<Drawn> {
        let (py, game) = (request.py(), self.contest.game().clone());
        let request: AnalyzeRequest = from_python(request)?;
        let analysis = self.think(py, &effort, |ctx, caller| {
            gomoku::analyze(&game, &request, ctx, &mut |found| caller.report(found))
        })?;
        Drawing::of_reply(py, analysis, self.extent(), move |it| picture::analysis(&game, it))
    }

    fn solve(&self, request: &Bound<'_, PyAny>, effort: Effort) -> PyResult<Drawn> {
        let (py, request, position) =
            (request.py(), from_python(request)?, self.contest.position());
        let proof = self.think(py, &effort, |ctx, _| gomoku::solve(position, &request, ctx))?;
        let drawn = picture::proof(position, &proof).or_raise()?;
        Drawing::of_reply(py, proof, self.extent(), move |_| drawn.clone())
    }

    fn defend(&self, request: &Bound<'_, PyAny>, effort: Effort) -> PyResult<Drawn> {
        let (py, request, game) =
            (request.py(), from_python(request)?, self.contest.game().clone());
        let defence = self.think(py, &effort, |ctx, _| {
            gomoku::defend(game.position(), &request, ctx, &mut drop)
        })?;
        Drawing::of_reply(py, defence, self.extent(), move |it| picture::defence(&game, it))
    }

    fn attempt(&self, request: &Bound<'_, PyAny>, effort: Effort) -> PyResult<Py<PyAny>> {
        let AttemptRequest { task, square, .. } = from_python(request)?;
        let attempt = self.think(request.py(), &effort, |ctx, _| {
            gomoku::attempt(self.contest.position(), task, square, ctx)
        })?;
        to_python(request.py(), &attempt)
    }

    fn review(&self, request: &Bound<'_, PyAny>, effort: Effort) -> PyResult<Drawn> {
        let (py, game) = (request.py(), self.contest.game().clone());
        let request: ReviewRequest = from_python(request)?;
        let review = self.think(py, &effort, |ctx, caller| {
            gomoku::review(&game, &request, ctx, &mut |verdict| caller.report(verdict))
        })?;
        Drawing::of_reply(py, review, self.extent(), move |it| picture::review(&game, it))
    }

    fn drawing(&self) -> Drawing {
        let game = self.contest.game().clone();
        Drawing::new(self.extent(), move || picture::numbered(&game))
    }

    fn diagram(&self) -> String {
        picture::board(self.contest.game()).text()
    }
}

/// The puzzles that come with Octoray, and the position of each.
#[pyfunction]
pub(crate) fn puzzles(py: Python<'_>) -> PyResult<(Py<PyAny>, Vec<Contest>)> {
    let puzzles = py.detach(gomoku::built_in_puzzles).or_raise()?;
    let starts = puzzles.iter().map(|it| Game::from_position(it.position.clone()));
    let starts = starts.map(|game| Contest::begin(opening::Contest::resume(&game))).collect();
    Ok((to_python(py, &Problems::new(puzzles, Vec::new()).problems)?, starts))
}
