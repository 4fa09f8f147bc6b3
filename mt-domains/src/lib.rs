//! Ready metamorphic relations for classifiers, images and graphs, a feature each.
