//! Expectimax for Yut Nori.
