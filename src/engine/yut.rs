//! Builds the Yut Nori search that the options ask for.
