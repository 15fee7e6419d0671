mod engine;
mod games;
