//! Evaluations of Yut Nori.
