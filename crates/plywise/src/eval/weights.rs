//! Files of weights: safetensors, whose metadata has the one key `plywise`. Its value is a JSON
//! object with the `format`, its `version`, the `model`, the `game`, and the `crc32` of the tensors'
//! bytes in the order of their names. Any `notes` are an object of texts. One key keeps the same weights
//! the same bytes.

use std::borrow::Cow;
use std::collections::BTreeMap;

use safetensors::{Dtype, SafeTensors, View};
use serde_json::{Value, json};

use super::Tunable;
use crate::{Error, Game};

const KEY: &str = "plywise";
const FORMAT: &str = "plywise-weights";
const VERSION: u64 = 1;
const LINEAR: &str = "linear";

/// Named tensors, which say what model and game they are for.
///
/// ```
/// use plywise::eval::Weights;
///
/// let mut weights = Weights::new("table", "nim");
/// weights.insert("entries", &[2], &[0.5f32, -1.0]);
/// let file = weights.to_bytes();
/// assert_eq!(Weights::from_bytes(&file)?.get::<f32>("entries", &[2])?, [0.5, -1.0]);
/// assert!(Weights::from_bytes(&file)?.require("table", "another game").is_err());
/// # Ok::<(), plywise::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Weights<'a> {
    model: String,
    game: String,
    tensors: BTreeMap<String, Tensor<'a>>,
    /// Whatever else their maker has to say, by name.
    pub notes: BTreeMap<String, String>,
}

#[derive(Clone, Debug, PartialEq)]
struct Tensor<'a> {
    kind: Dtype,
    shape: Vec<usize>,
    bytes: Cow<'a, [u8]>,
}

impl View for &Tensor<'_> {
    fn dtype(&self) -> Dtype {
        self.kind
    }

    fn shape(&self) -> &[usize] {
        &self.shape
    }

    fn data(&self) -> Cow<'_, [u8]> {
        Cow::Borrowed(&self.bytes)
    }

    fn data_len(&self) -> usize {
        self.bytes.len()
    }
}

/// What a tensor can hold: `i16`, `u64`, `f32` or `f64`.
pub trait Number: sealed::Coded {}

mod sealed {
    pub trait Coded: Copy {
        const KIND: safetensors::Dtype;

        fn write(numbers: &[Self]) -> Vec<u8>;

        /// None if one is not finite.
        fn read(bytes: &[u8]) -> Option<Vec<Self>>;
    }
}

macro_rules! numbers {
    ($($number:ty: $kind:ident),*) => {$(
        impl Number for $number {}

        impl sealed::Coded for $number {
            const KIND: Dtype = Dtype::$kind;

            fn write(numbers: &[Self]) -> Vec<u8> {
                numbers.iter().map(|it| it.to_le_bytes()).collect::<Vec<_>>().into_flattened()
            }

            fn read(bytes: &[u8]) -> Option<Vec<Self>> {
                let numbers: Vec<_> =
                    bytes.as_chunks().0.iter().map(|&it| Self::from_le_bytes(it)).collect();
                let is_finite = numbers.iter().fold(true, |all, &it| all & (it as f64).is_finite());
                is_finite.then_some(numbers)
            }
        }
    )*};
}

numbers!(i16: I16, u64: U64, f32: F32, f64: F64);

fn refusal<T>(reason: impl Into<String>) -> Result<T, Error> {
    Err(Error::Weights(reason.into()))
}

impl<'a> Weights<'a> {
    /// No tensors yet, for a kind of evaluator and a game.
    pub fn new(model: &str, game: &str) -> Weights<'a> {
        Weights {
            model: model.into(),
            game: game.into(),
            tensors: BTreeMap::new(),
            notes: BTreeMap::new(),
        }
    }

    /// Reads a file. Fails if it is anything else, or damaged.
    pub fn from_bytes(bytes: &'a [u8]) -> Result<Weights<'a>, Error> {
        let read = SafeTensors::read_metadata(bytes).ok().zip(SafeTensors::deserialize(bytes).ok());
        let Some(((_, header), file)) = read else {
            return refusal(match bytes.get(8..10) {
                Some(b"{\"") => "it is damaged or cut short",
                _ => "it is not a safetensors file",
            });
        };
        let about = header.metadata().as_ref().and_then(|metadata| metadata.get(KEY));
        let about = about.and_then(|text| serde_json::from_str(text).ok()).unwrap_or(Value::Null);
        let (Some(FORMAT), Some(model), Some(game)) =
            (about["format"].as_str(), about["model"].as_str(), about["game"].as_str())
        else {
            return refusal("it is a safetensors file, but not one of plywise's");
        };
        if about["version"] != VERSION {
            return refusal(format!(
                "its format is version {}, and this plywise reads version {VERSION}",
                about["version"]
            ));
        }
        let mut weights = Weights::new(model, game);
        weights.notes = serde_json::from_value(about["notes"].clone()).unwrap_or_default();
        for (name, view) in file.iter() {
            let (kind, shape, bytes) = (view.dtype(), view.shape().to_vec(), view.data().into());
            weights.tensors.insert(name.into(), Tensor { kind, shape, bytes });
        }
        match about["crc32"] == weights.checksum() {
            true => Ok(weights),
            false => refusal("it is damaged: its checksum is wrong"),
        }
    }

    /// The file.
    pub fn to_bytes(&self) -> Vec<u8> {
        // The keys are in alphabetical order, as they are whether or not `serde_json` sorts them.
        let mut about = json!({ "crc32": self.checksum(), "format": FORMAT, "game": self.game, "model": self.model });
        if !self.notes.is_empty() {
            about["notes"] = json!(self.notes);
        }
        about["version"] = VERSION.into();
        let metadata = [(KEY.into(), about.to_string())].into_iter().collect();
        safetensors::serialize(&self.tensors, Some(metadata))
            .expect("tensors that fit their shapes")
    }

    fn checksum(&self) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        self.tensors.values().for_each(|tensor| hasher.update(&tensor.bytes));
        hasher.finalize()
    }

    /// The kind of evaluator that they are for.
    pub fn model(&self) -> &str {
        &self.model
    }

    /// The game that they are for. For a network, that is the name of its feature set.
    pub fn game(&self) -> &str {
        &self.game
    }

    /// Fails unless they are for this model and game.
    pub fn require(&self, model: &str, game: &str) -> Result<(), Error> {
        if self.game != game {
            refusal(format!("they are for {:?}, not {game:?}", self.game))
        } else if self.model != model {
            refusal(format!("their model is {:?}, not {model:?}", self.model))
        } else {
            Ok(())
        }
    }

    /// Adds or replaces a tensor, whose last axis varies fastest.
    ///
    /// # Panics
    /// If the numbers do not fill the shape.
    pub fn insert<T: Number>(&mut self, name: &str, shape: &[usize], numbers: &[T]) {
        assert_eq!(shape.iter().product::<usize>(), numbers.len(), "the size of {name}");
        let tensor = Tensor { kind: T::KIND, shape: shape.into(), bytes: T::write(numbers).into() };
        self.tensors.insert(name.into(), tensor);
    }

    /// The same for a tensor with one axis.
    pub fn insert_list<T: Number>(&mut self, name: &str, numbers: &[T]) {
        self.insert(name, &[numbers.len()], numbers);
    }

    /// The shape of a tensor, or no axes if there is none of this name.
    pub fn shape(&self, name: &str) -> &[usize] {
        self.tensors.get(name).map_or(&[], |tensor| &tensor.shape)
    }

    /// Fails unless the tensor has this type and shape, and its numbers are finite.
    pub fn get<T: Number>(&self, name: &str, shape: &[usize]) -> Result<Vec<T>, Error> {
        match self.tensors.get(name) {
            None => refusal(format!("they have no tensor {name:?}")),
            Some(it) if (it.kind, &it.shape[..]) != (T::KIND, shape) => refusal(format!(
                "{name:?} is {} of shape {:?}, not {} of shape {shape:?}",
                it.kind,
                it.shape,
                T::KIND
            )),
            Some(it) => T::read(&it.bytes)
                .map_or_else(|| refusal(format!("{name:?} has a number that is not finite")), Ok),
        }
    }

    /// The same for a tensor with any number of rows of `N`.
    pub fn rows<T: Number, const N: usize>(&self, name: &str) -> Result<Vec<[T; N]>, Error> {
        let count = self.shape(name).first().copied().unwrap_or(0);
        Ok(self.get(name, &[count, N])?.as_chunks().0.to_vec())
    }

    /// The weights of `evaluator`, a tensor for each group, under the model `linear`.
    pub fn of<G: Game>(game: &str, evaluator: &impl Tunable<G>) -> Weights<'a> {
        let mut weights = Weights::new(LINEAR, game);
        for (name, group) in evaluator.weights() {
            weights.insert_list(name, &group);
        }
        weights
    }

    /// Gives `evaluator` the weights that [`of`](Weights::of) took from one like it.
    pub fn load<G: Game>(&self, game: &str, evaluator: &mut impl Tunable<G>) -> Result<(), Error> {
        self.require(LINEAR, game)?;
        let (groups, mut all) = (evaluator.weights(), Vec::new());
        for (name, group) in &groups {
            all.extend(self.get::<f64>(name, &[group.len()])?);
        }
        if groups.len() != self.tensors.len() {
            let (here, wanted) = (self.tensors.len(), groups.len());
            return refusal(format!("they have {here} groups, and the evaluator has {wanted}"));
        }
        evaluator.set_weights(&all);
        Ok(())
    }
}
