// Loads the modules that framework-types.ts augments. An import there would be published, and require all three.
import 'react';
import 'svelte/elements';
import 'vue';
