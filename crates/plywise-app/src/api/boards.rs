//! Positions as the page draws them.

use plywise::game::key_of;
use plywise::{Player, Turn};
use plywise_games::layout::{Piece, Place};
use serde::{Deserialize, Serialize};

use super::files::placing;
use super::nodes::Mover;
use super::{Call, Scene, within};
use crate::wording::{ending, styled};
use crate::{Error, Position, json};

#[derive(Deserialize)]
pub(super) struct PositionRequest {
    #[serde(flatten)]
    scene: Scene,
    seed: Option<u64>,
}

#[derive(Serialize)]
pub(super) struct View {
    #[serde(flatten)]
    state: json::State,
    choices: Vec<Choice>,
    sides: Vec<&'static str>,
    ending: Option<String>,
    winner: Option<Player>,
    news: Option<&'static str>,
    obstacle: Option<&'static str>,
    placing: String,
    surface: String,
    played: Vec<Played>,
    /// The routes of the last move of a player, and the places that chance has filled since.
    last: Vec<Vec<Place>>,
    new: Vec<Place>,
    board: String,
}

#[derive(Serialize)]
struct Played {
    r#move: String,
    #[serde(flatten)]
    mover: Mover,
}

#[derive(Serialize)]
struct Choice {
    r#move: String,
    name: String,
    routes: Vec<Vec<Place>>,
    #[serde(flatten)]
    roll: Option<Roll>,
}

#[derive(Serialize)]
struct Roll {
    symbol: Option<String>,
    probability: f64,
}

pub(super) fn position(call: &Call<'_>, request: PositionRequest) -> Result<View, Error> {
    let PositionRequest { scene, seed } = request;
    let (style, mut played, mut last, mut new) =
        (scene.style()?, Vec::new(), Vec::new(), Vec::new());
    let mut note = |position: &Position, mv: &str| {
        let (routes, mover) = (position.routes(mv)?, Mover::of(position, mv, style));
        played.push(Played { r#move: styled(position, mv, Default::default()), mover });
        match position.turn() {
            Turn::Chance => new.extend(routes.concat()),
            _ => (last, new) = (routes, Vec::new()),
        }
        Ok::<_, Error>(())
    };
    let mut position = scene.replay(call, &mut note)?;
    for count in 0u32.. {
        let before = position.clone();
        let Some(outcome) = seed.and_then(|seed| position.roll(key_of(&(seed, count)))) else {
            break;
        };
        note(&before, &outcome)?;
    }

    let is_solo = position.kind().players == 1;
    let (remark, route) = (position.remark(), last.first().filter(|_| !is_solo));
    let picture =
        scene.picture(&position).mark(route.map_or(&[], Vec::as_slice)).ring(&remark.places);
    let describe = |mv: String| {
        let (routes, mut roll) = (position.routes(&mv)?, None);
        if position.turn() == Turn::Chance {
            let layout = position.after(&mv)?.layout(scene.script());
            let piece = routes.concat().last().and_then(|&place| layout.at(place));
            let symbol = piece.map(|it| it.symbol.to_string());
            roll = Some(Roll { symbol, probability: position.probability(&mv) });
        }
        Ok(Choice { name: styled(&position, &mv, style), r#move: mv, routes, roll })
    };
    Ok(View {
        state: json::position(&position, Default::default()),
        choices: position.moves().into_iter().map(describe).collect::<Result<_, Error>>()?,
        sides: position.player_names(),
        ending: position.verdict().map(|verdict| ending(&position, &verdict)),
        winner: position.verdict().and_then(|it| it.winner()).map(|it| it + 1),
        news: remark.news,
        obstacle: remark.obstacle,
        placing: placing(&position),
        surface: format!("{:?}", position.layout(scene.script()).surface).to_lowercase(),
        played,
        last,
        new,
        board: picture.svg(),
    })
}

#[derive(Deserialize)]
pub(super) struct SetupRequest {
    #[serde(flatten)]
    scene: Scene,
    #[serde(default)]
    empty: bool,
    /// Each is a place, and the index of a piece in the kit or none.
    #[serde(default)]
    edits: Vec<(Place, Option<usize>)>,
    turn: Option<Player>,
}

#[derive(Serialize)]
pub(super) struct Setup {
    board: String,
    kit: Vec<Tool>,
    turn: Player,
    sides: Vec<&'static str>,
    position: Option<String>,
    /// A board that is being set up need not be legal yet.
    problem: Option<String>,
}

#[derive(Serialize)]
struct Tool {
    name: String,
    picture: String,
}

pub(super) fn setup(call: &Call<'_>, request: SetupRequest) -> Result<Setup, Error> {
    let SetupRequest { scene, empty, edits, turn } = request;
    let base = scene.position(call)?;
    let mut layout = base.layout(scene.script());
    within("the number of edits", edits.len(), 0..=super::MAX_MOVES)?;
    layout.pieces.retain(|_| !empty);
    for (place, index) in edits {
        if !layout.places().any(|it| it == place) || index.is_some_and(|it| it >= layout.kit.len())
        {
            return Err(Error::Input(format!(
                "the edit at {place:?} names no place of the board, or no piece of the kit"
            )));
        }
        layout.pieces.retain(|piece| piece.place != place);
        layout.pieces.extend(index.map(|index| layout.kit[index].clone().at(place)));
    }
    let turn = within("turn", turn.unwrap_or(base.side_to_move() + 1), 1..=base.kind().players)?;
    let text = base
        .layout_text(&layout, turn - 1)
        .ok_or_else(|| Error::Input("this game is set up by playing its moves".into()))?;
    let read = scene.start_at(call, Some(&text));
    let picture = scene.picture(&base).layout(layout.clone());
    let tool = |it: &Piece| Tool { name: picture.piece_name(it), picture: picture.piece_svg(it) };
    Ok(Setup {
        board: picture.svg(),
        kit: layout.kit.iter().map(tool).collect(),
        turn,
        sides: base.player_names(),
        position: read.as_ref().ok().map(Position::to_string),
        problem: read.err().map(|error| error.to_string()),
    })
}
