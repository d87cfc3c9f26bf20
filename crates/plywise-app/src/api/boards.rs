//! Positions as the page draws them.

use plywise::game::key_of;
use plywise::{Player, Turn};
use plywise_games::layout::{Piece, Place};
use serde::Deserialize;
use serde_json::{Value, json};

use super::files::placing;
use super::{Call, Scene, within};
use crate::wording::{ending, styled};
use crate::{Error, Position, json};

#[derive(Deserialize)]
struct PositionRequest {
    #[serde(flatten)]
    scene: Scene,
    seed: Option<u64>,
}

pub(super) fn position(call: &Call<'_>) -> Result<Value, Error> {
    let PositionRequest { scene, seed } = call.request()?;
    let (style, mut played, mut last, mut news) =
        (scene.style()?, Vec::new(), Vec::new(), Vec::new());
    let mut note = |position: &Position, mv: &str| {
        let (player, routes) = (position.turn().player().map(|it| it + 1), position.routes(mv)?);
        played.push(json!({ "move": styled(position, mv, Default::default()), "name": styled(position, mv, style), "player": player }));
        match position.turn() {
            Turn::Chance => news.extend(routes.concat()),
            _ => (last, news) = (routes, Vec::new()),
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
    let describe = |mv: &String| {
        let routes = position.routes(mv)?;
        let mut choice =
            json!({ "move": mv, "name": styled(&position, mv, style), "routes": routes });
        if position.turn() == Turn::Chance {
            let layout = position.after(mv)?.layout(scene.script());
            let piece = routes.concat().last().and_then(|&place| layout.at(place));
            choice["symbol"] = json!(piece.map(|it| &it.symbol));
            choice["probability"] = json!(position.probability(mv));
        }
        Ok(choice)
    };
    let mut answer = json::position(&position, Default::default());
    answer["choices"] = position.moves().iter().map(describe).collect::<Result<_, Error>>()?;
    answer["sides"] = json!(position.player_names());
    answer["ending"] = json!(position.verdict().map(|verdict| ending(&position, &verdict)));
    answer["winner"] = json!(position.verdict().and_then(|it| it.winner()).map(|it| it + 1));
    (answer["news"], answer["obstacle"]) = (json!(remark.news), json!(remark.obstacle));
    answer["placing"] = json!(placing(&position));
    answer["surface"] =
        json!(format!("{:?}", position.layout(scene.script()).surface).to_lowercase());
    (answer["played"], answer["last"], answer["new"], answer["board"]) =
        (json!(played), json!(last), json!(news), json!(picture.svg()));
    Ok(answer)
}

#[derive(Deserialize)]
struct SetupRequest {
    #[serde(flatten)]
    scene: Scene,
    #[serde(default)]
    empty: bool,
    /// Each is a place, and the index of a piece in the kit or none.
    #[serde(default)]
    edits: Vec<(Place, Option<usize>)>,
    turn: Option<Player>,
}

/// A board that is being set up need not be legal yet, so its problem is part of the answer.
pub(super) fn setup(call: &Call<'_>) -> Result<Value, Error> {
    let SetupRequest { scene, empty, edits, turn } = call.request()?;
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
    let tool = |piece: &Piece| json!({ "name": picture.piece_name(piece), "picture": picture.piece_svg(piece) });
    Ok(json!({
        "board": picture.svg(),
        "kit": layout.kit.iter().map(tool).collect::<Vec<_>>(),
        "turn": turn,
        "sides": base.player_names(),
        "position": read.as_ref().ok().map(Position::to_string),
        "problem": read.err().map(|error| error.to_string()),
    }))
}
